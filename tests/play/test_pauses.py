from itertools import permutations

import pytest
import time_machine
from django.utils import timezone

from games.play.players import Player
from games.profiles.statistics import statistics_of
from spider_site.operations.verification.games import check_games
from tests.support import enter, error_of, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


@pytest.fixture
def wait():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller.shift


def tell(api, game, route, **body):
    return api.post(f"/api/v1/games/{game['id']}/{route}/", body)


def test_every_clock_leaves_out_the_pauses(ada, wait):
    game = start_practice(ada, seed=WIN_SEED)
    wait(10)
    game = play(ada, game, WIN_LINE[:1])
    for route, seconds in [("pause", 500), ("pause", 500), ("resume", 2), ("resume", 3)]:
        assert tell(ada, game, route).json()["paused"] == (route == "pause")
        wait(seconds)
    tell(ada, game, "pause")
    wait(1000)
    assert fetch(ada, game).json()["seconds"] == 15

    game = play(ada, game, WIN_LINE[1:2])
    wait(5)
    game = play(ada, game, WIN_LINE[2:])
    frames = fetch(ada, game, "positions/").json()["results"]
    [tally] = statistics_of(Player(ada.user), Player(ada.user))

    assert [frame["elapsed_ms"] for frame in frames[:4]] == [0, 10_000, 15_000, 20_000]
    assert (game["seconds"], tally.best_seconds, tally.mean_seconds) == (20, 20, 20)
    assert list(check_games()) == []


def test_a_game_that_ends_while_paused_keeps_its_time(guest, wait):
    game = start_practice(guest)
    wait(7)
    tell(guest, game, "pause")
    wait(100)
    ended = resign(guest, game)
    wait(100)

    assert (ended["seconds"], ended["paused"]) == (7, False)
    assert tell(guest, game, "pause").json() == tell(guest, game, "resume").json() == ended
    assert list(check_games()) == []


@pytest.mark.parametrize(
    ("sent", "paused"),
    [
        ([("pause", 1), ("resume", 2), ("pause", 3)], True),
        ([("resume", 1), ("pause", 2), ("resume", 3)], False),
        ([("pause", 1), ("resume", 1)], False),
    ],
)
def test_the_last_one_sent_holds_in_any_order_and_however_often(ada, sent, paused):
    for arrivals in permutations(sent):
        game = start_practice(ada)
        for route, number in arrivals * 2:
            game = tell(ada, game, route, clock_seq=number).json()
        assert game["paused"] == paused


def test_a_pause_that_a_move_overtook_changes_nothing(ada):
    game = play(ada, start_practice(ada), ["deal"])

    assert not tell(ada, game, "pause", clock_seq=1, seq=0).json()["paused"]
    assert tell(ada, game, "pause", clock_seq=1, seq=1).json()["paused"]


@pytest.mark.parametrize("route", ["pause", "resume"])
def test_neither_a_challenge_nor_another_players_game_can_be_paused(ada, bob, daily, route):
    assert error_of(tell(ada, enter(ada, daily), route)) == (422, "no_pause")
    assert tell(bob, start_practice(ada), route).status_code == 404
