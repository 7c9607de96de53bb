"""One ladder game, from its deal to its rating."""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

import pytest
from rest_framework.test import APIClient

from games.engine import GameState, Rules, shuffle
from games.ladder.actions import rating
from games.ladder.actions.starting import expire_ladder_games
from games.play.models import Game
from games.results.actions import house
from games.results.actions.house import play_next_deal
from plumbing.jobs.queues import CLAIM, FIRST_DELAY
from spider_site.operations.verification import differences
from tests.ladder.support import climb, ladder, rate_all, result_of, start
from tests.support import at_once, error_of, fetch, play, resign, send, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

DAY = timedelta(hours=24)


def test_each_deal_is_new_and_opens_with_the_house_as_its_game_ends(ada, bob, guest):
    game, other = start(ada), start(bob)
    assert (game["kind"], game["ranked"], game["seed"]) == ("ladder", False, None)
    assert game["commitment"] != other["commitment"]
    for part in ("ladder/", "house/master/"):
        assert error_of(fetch(ada, game, part)) == (409, "still_playing")
    assert error_of(fetch(ada, game, "record/")) == (403, "sealed")
    assert error_of(ada.post(f"/api/v1/games/{game['id']}/coaching/")) == (409, "still_playing")
    assert {fetch(api, game).status_code for api in (bob, guest)} == {404}

    ended = resign(ada, game)
    assert sha256(ended["seed"].encode()).hexdigest() == game["commitment"]
    assert result_of(ada, game)["status"] == "waiting"
    assert ada.post(f"/api/v1/games/{game['id']}/coaching/").status_code == 202
    rate_all()

    *levels, last = result_of(guest, game)["order"]
    assert (last["level"], last["place"], last["runs"]) == (None, 5, 0)
    for level in levels:
        frames = fetch(guest, game, f"house/{level['level']}/").json()["results"]
        assert frames[0]["columns"] == game["columns"]
        assert (frames[-1]["seq"], len(frames[-1]["runs"])) == (level["moves"], level["runs"])
    assert list(differences()) == []


def test_it_has_no_undo_hint_pause_or_deletion(ada):
    game = play(ada, start(ada), ["deal"])
    route = f"/api/v1/games/{game['id']}/"

    assert game["undos"] == 0
    assert error_of(send(ada, game, "undo")) == (422, "no_undo")
    assert error_of(ada.post(f"{route}hint/")) == (422, "no_hints")
    assert error_of(ada.post(f"{route}pause/")) == (422, "no_pause")
    assert error_of(ada.post(f"{route}play-on/")) == (403, "sealed")
    resign(ada, game)
    assert error_of(ada.delete(route)) == (422, "no_delete")


def test_bad_requests_deal_nothing(ada, guest):
    assert error_of(guest.post("/api/v1/ladder/", {"suits": 1})) == (401, "not_authenticated")
    for body in ({}, {"suits": 3}, {"suits": "many"}):
        assert error_of(ada.post("/api/v1/ladder/", body)) == (400, "invalid")
    assert error_of(guest.get("/api/v1/ladder/?suits=3")) == (400, "invalid")
    assert not Game.objects.exists()
    assert error_of(fetch(ada, start_practice(ada), "ladder/")) == (404, "not_found")


def test_there_is_one_unfinished_game_for_each_suit_count(ada, transactional_db):
    def ask(suits):
        api = APIClient()
        api.force_authenticate(ada.user)
        answer = api.post("/api/v1/ladder/", {"suits": suits})
        return suits, answer.json()["id"], answer.status_code

    answers = at_once(ask, [1, 1, 1, 2, 2])

    assert len({answer[:2] for answer in answers}) == Game.objects.count() == 2
    assert sorted(answer[2] for answer in answers) == [200, 200, 200, 201, 201]


@pytest.mark.parametrize("noticed_by", ["the worker", "the next game"])
def test_a_game_left_for_a_day_is_rated_as_if_resigned(ada, bob, clock, known_cards, noticed_by):
    game = play(ada, start(ada), WIN_LINE[:2])
    clock.shift(DAY - timedelta(minutes=1))
    game = play(ada, game, WIN_LINE[2:4])
    clock.shift(DAY - timedelta(minutes=1))
    list(expire_ladder_games())
    assert start(ada)["id"] == game["id"]

    clock.shift(timedelta(minutes=2))
    assert error_of(send(ada, game, WIN_LINE[4])) == (422, "game_over")
    if noticed_by == "the worker":
        list(expire_ladder_games())
    else:
        assert start(ada)["id"] != game["id"]
    resigned = climb(bob, WIN_LINE[:4])

    assert fetch(ada, game).json()["status"] == "expired"
    assert result_of(ada, game) == result_of(bob, resigned)
    assert result_of(ada, game)["change"] < 0


def test_a_win_takes_its_place_by_moves(ada, known_cards):
    result = result_of(ada, climb(ada, WIN_LINE))

    order = [(one["place"], one["won"], one["moves"]) for one in result["order"]]
    wins = [moves for _, won, moves in order if won]
    assert order[1] == (2, True, len(WIN_LINE))
    assert wins == sorted(wins) == [moves for *_, moves in order[: len(wins)]]
    assert (result["rating"], result["change"], result["provisional"]) == (1770, 270, True)


def test_the_legal_moves_come_on_request(ada, known_cards):
    game, state = start(ada), GameState.start(Rules.CLASSIC, shuffle(WIN_SEED, 1))
    assert "legal" not in game
    assert fetch(ada, game, "?legal=true").json()["legal"] == list(map(str, state.legal_actions()))

    route = f"/api/v1/games/{game['id']}/moves/"
    refused = ada.post(f"{route}?legal=perhaps", {"seq": 0, "action": "deal"})
    assert error_of(refused) == (400, "invalid")
    legal = ada.post(f"{route}?legal=true", {"seq": 0, "action": WIN_LINE[0]}).json()["legal"]
    assert WIN_LINE[1] in legal
    assert "undo" not in legal
    resign(ada, game)
    assert fetch(ada, game, "?legal=true").json()["legal"] == []


def test_a_worker_that_dies_between_the_house_and_the_rating_stores_neither(
    ada, known_cards, monkeypatch, clock
):
    def killed(*arguments):
        raise SystemExit

    game = resign(ada, start(ada))
    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(rating, "rate_again", killed)
        rate_all()
    assert result_of(ada, game)["status"] == "waiting"

    clock.shift(CLAIM)
    rate_all()
    assert ladder(ada)["me"]["games"] == 1


def test_a_game_is_rated_once_even_if_a_stalled_worker_is_overtaken(
    ada, known_cards, monkeypatch, clock
):
    resign(ada, start(ada))
    play_levels = house.play_levels

    def overtaken(deal):
        monkeypatch.setattr(house, "play_levels", play_levels)
        clock.shift(CLAIM)
        rate_all()
        return play_levels(deal)

    monkeypatch.setattr(house, "play_levels", overtaken)
    rate_all()

    assert ladder(ada)["me"]["games"] == 1
    assert list(differences()) == []


def test_a_deal_that_the_house_cannot_play_blocks_no_other_and_is_tried_again(
    ada, known_cards, monkeypatch, clock
):
    with monkeypatch.context() as patch:
        patch.setattr(house, "play_levels", lambda deal: 1 / 0)
        game = climb(ada)

    assert result_of(ada, game)["status"] == "waiting"
    later = climb(ada)
    assert result_of(ada, later)["games"] == 1

    clock.shift(FIRST_DELAY)
    rate_all()

    assert [result_of(ada, each)["games"] for each in (game, later)] == [1, 2]


def test_a_player_with_many_games_waiting_holds_up_nobody_and_does_not_starve(
    ada, bob, known_cards, clock
):
    games = [resign(api, start(api)) for api in (ada, ada, bob)]
    clock.shift(2 * rating.YIELD_FOR)
    games.append(resign(bob, start(bob)))
    order = []

    while play_next_deal():
        done = (n for n, game in enumerate(games) if result_of(ada, game)["status"] == "done")
        order += set(done) - set(order)

    assert order == [0, 2, 1, 3]
