"""Games that a browser dealt, and actions that it sends late."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from accounts.player_cookie import player_mark
from games.engine import Rules, parse_action
from games.play.actions import starting
from games.play.actions.offline import OfflineMove, store_offline_moves
from games.play.ids import new_id
from games.play.models import Deal, Game, StoredMove
from games.play.players import Player
from spider_site.operations.verification.games import check_games
from tests.support import enter, error_of, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def send(api, game, seq, actions, **more):
    moves = [each if isinstance(each, dict) else {"action": each} for each in actions]
    body = {"seq": seq, "moves": moves, **more}
    return api.post(f"/api/v1/games/{game['id']}/offline-moves/", body)


def send_all(api, game, seq, actions):
    for start in range(0, len(actions), 50):
        game = send(api, game, seq + start, actions[start : start + 50]).json()
    return game


def log(api, game):
    return [move["action"] for move in fetch(api, game, "moves/").json()["results"]]


def tally(api):
    [row] = api.get("/api/v1/statistics/").json()["results"]
    return row["games"], row["wins"], row["best_seconds"], row["mean_seconds"]


@pytest.fixture
def game(ada):
    return start_practice(ada, seed=WIN_SEED)


def test_one_id_starts_one_game_for_one_player(ada, bob):
    body = {"id": new_id(), "suits": 1, "seed": WIN_SEED}
    first = ada.post("/api/v1/games/", body).json()
    play(ada, first, WIN_LINE[:1])

    assert first["id"] == body["id"]
    assert ada.post("/api/v1/games/", body).json()["seq"] == 1
    assert error_of(bob.post("/api/v1/games/", body)) == (404, "not_found")
    assert (Game.objects.count(), Deal.objects.count()) == (1, 1)


@pytest.mark.parametrize("wrong", ["", "short", "l" * 20, "a" * 19 + "\0", 5, []])
def test_an_id_of_another_shape_is_refused(ada, wrong):
    answer = ada.post("/api/v1/games/", {"id": wrong, "suits": 1})

    assert (error_of(answer), list(answer.json()["fields"])) == ((400, "invalid"), ["id"])


def test_a_game_is_stored_only_for_the_account_that_dealt_it(ada, bob, guest):
    body = {"suits": 1, "player": player_mark(ada.user)}

    assert error_of(bob.post("/api/v1/games/", body)) == (403, "other_player")
    assert error_of(guest.post("/api/v1/games/", body)) == (401, "not_authenticated")
    assert not Game.objects.exists()
    assert ada.post("/api/v1/games/", body).status_code == 201


def test_actions_are_stored_once_however_they_are_sent(ada, game):
    hinted = {"action": WIN_LINE[2], "hint": "deal"}
    play(ada, game, WIN_LINE[:1])
    for seq, actions in [(0, [*WIN_LINE[:2], hinted])] * 2 + [(2, [hinted, WIN_LINE[3]]), (1, [])]:
        answer = send(ada, game, seq, actions).json()

    assert (answer["id"], answer["offline"], answer["hints"]) == (game["id"], True, 1)
    assert log(ada, game) == WIN_LINE[:4]
    assert list(check_games()) == []


def test_a_game_whose_actions_had_all_arrived_keeps_its_time(ada, game):
    play(ada, game, WIN_LINE[:2])

    answer = send(ada, game, 1, WIN_LINE[1:2], resigned=True).json()

    assert (answer["status"], answer["offline"]) == ("resigned", False)


@pytest.mark.parametrize("elsewhere", ["moved", "resigned"])
def test_both_lines_are_kept_when_the_game_went_on_elsewhere(ada, game, elsewhere):
    game = play(ada, game, WIN_LINE[:3])
    game = play(ada, game, ["deal"]) if elsewhere == "moved" else resign(ada, game)
    before = log(ada, game)

    won, again = (send_all(ada, game, 1, WIN_LINE[1:]) for _ in range(2))
    third = send(ada, game, 3, [WIN_LINE[3], "undo"]).json()

    assert won == again
    assert (won["status"], won["kind"], won["inherited"]) == ("won", "practice", 3)
    assert (log(ada, game), log(ada, won)) == (before, WIN_LINE)
    assert log(ada, third) == [*WIN_LINE[:4], "undo"]
    assert fetch(ada, game).json()["offline"] is False
    assert Game.objects.count() == 3
    assert list(check_games()) == []


def test_ending_a_game_offline_does_not_end_what_was_played_on_elsewhere(ada, game):
    play(ada, game, WIN_LINE[:3])

    assert send(ada, game, 0, WIN_LINE[:2], resigned=True).json()["status"] == "playing"


@pytest.mark.parametrize("elsewhere", [[], ["deal"]])
def test_a_refusal_stores_nothing(ada, game, elsewhere):
    play(ada, game, elsewhere)

    assert error_of(send(ada, game, 0, [WIN_LINE[0], "a13b"])) == (422, "not_movable")
    assert error_of(send(ada, game, 2, ["deal"])) == (409, "stale")
    assert error_of(send(ada, game, 0, ["deal"] * 51)) == (400, "invalid")
    assert error_of(send(ada, game, 0, ["jump"])) == (400, "malformed_action")
    assert error_of(send(ada, game, 0, [{"action": "deal", "input": "foot"}])) == (400, "invalid")
    assert (log(ada, game), Game.objects.count()) == (elsewhere, 1)


def test_a_sealed_deal_takes_none_whatever_its_kind(ada, bob, daily, game):
    ranked = enter(ada, daily)
    assert error_of(send(ada, ranked, 0, ["deal"])) == (403, "sealed")
    resign(ada, ranked)
    retry = ada.post(f"/api/v1/challenges/{daily.public_id}/retry/").json()

    assert error_of(send(ada, retry, 0, ["deal"])) == (403, "sealed")
    assert error_of(send(bob, game, 0, ["deal"])) == (404, "not_found")
    assert not StoredMove.secret_rows.exists()


def test_a_win_offline_counts_but_has_no_time_even_once_it_is_deleted(ada, game, clock):
    send_all(ada, game, 0, WIN_LINE)
    assert tally(ada) == (1, 1, None, None)
    assert "Fastest win" not in ada.get("/statistics/").text

    timed = start_practice(ada, seed=WIN_SEED)
    clock.shift(timedelta(hours=1))
    seconds = play(ada, timed, WIN_LINE)["seconds"]
    assert tally(ada) == (2, 2, seconds, seconds)

    ada.delete(f"/api/v1/games/{game['id']}/")
    assert tally(ada) == (2, 2, seconds, seconds)


@pytest.mark.django_db(transaction=True)
def test_tabs_that_all_send_at_once_store_each_game_and_action_once(make_user):
    player, game_id = Player(make_user("ada")), new_id()
    lines = [WIN_LINE[:6], ["deal", "deal"]] * 2

    def tab(line):
        try:
            starting.start_practice(player, Rules.CLASSIC, 1, WIN_SEED, game_id=game_id)
            moves = [OfflineMove(parse_action(action)) for action in line]
            return store_offline_moves(player, game_id, 0, moves, False).secret_actions
        finally:
            connection.close()

    with ThreadPoolExecutor(len(lines)) as tabs:
        assert list(tabs.map(tab, lines)) == lines
    assert (Game.objects.count(), StoredMove.secret_rows.count()) == (2, 8)
