import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine import Command, parse_action
from games.play.actions import playing
from games.play.models import Game, StoredMove
from games.play.players import Player
from tests.support import enter, error_of, fetch, play, resign, seeds, send, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

pytestmark = pytest.mark.sqlite


@pytest.fixture
def game(ada):
    return start_practice(ada, seed=WIN_SEED)


def lengthen(game, seq):
    """Store the log of a player who dealt and undid until `seq`, without the wait."""
    stored = Game.objects.get(public_id=game["id"])
    now = timezone.now()
    StoredMove.secret_rows.bulk_create(
        StoredMove(game=stored, seq=n, action=("deal", "undo")[n % 2], at=now, revealed=n % 2 == 0)
        for n in range(seq)
    )
    Game.objects.filter(pk=stored.pk).update(seq=seq)
    return {**game, "seq": seq}


def test_a_move_is_stored_with_the_servers_time_and_the_clients_claims(ada, clock, game):
    clock.shift(30)
    game = send(ada, game, "d1c", think_ms=1200, input="drag", score=9999, at="2001").json()
    play(ada, game, ["undo", "deal"])

    moves = StoredMove.secret_rows.order_by("seq")
    assert game["score"] == 499
    assert timezone.now() - moves[0].at < timedelta(seconds=5)
    assert list(moves.values_list("seq", "action", "revealed", "think_ms", "input")) == [
        (0, "d1c", True, 1200, "drag"),
        (1, "undo", False, None, ""),
        (2, "deal", True, None, ""),
    ]


def test_a_move_sent_again_applies_nothing_and_answers_with_the_current_game(ada, game):
    play(ada, game, WIN_LINE[:3])

    again = send(ada, game, WIN_LINE[0])

    assert (again.status_code, again.json()["seq"], StoredMove.secret_rows.count()) == (200, 3, 3)


@pytest.mark.parametrize("seq", [0, 2, 2**31 - 1])
def test_any_other_seq_is_stale_and_brings_the_current_game(ada, game, seq):
    current = play(ada, game, WIN_LINE[:1])

    response = send(ada, {**game, "seq": seq}, "deal")

    assert error_of(response) == (409, "stale")
    assert response.json()["game"]["columns"] == current["columns"]


def test_form_comes_before_resending_then_stale_then_game_over(ada, game):
    ended = resign(ada, play(ada, game, ["deal"]))

    assert error_of(send(ada, game, "jump")) == (400, "malformed_action")
    assert send(ada, game, "deal").json() == ended
    assert error_of(send(ada, game, "undo")) == (409, "stale")
    assert error_of(send(ada, ended, "a9b")) == (422, "game_over")


def test_a_game_stops_at_twenty_thousand_actions(ada, game):
    game = play(ada, lengthen(game, 19_998), ["deal", "undo"])

    refusal = send(ada, game, "a9b")

    assert error_of(refusal) == (422, "too_long")
    assert "20,000" in refusal.json()["detail"]
    assert error_of(send(ada, resign(ada, game), "deal")) == (422, "game_over")


def test_the_history_is_paged_in_order(ada, game):
    lengthen(game, 2000)

    first = fetch(ada, game, "moves/").json()
    second = ada.get(first["next"]).json()

    assert [move["seq"] for move in first["results"] + second["results"]] == list(range(2000))
    assert set(first["results"][0]) == {"seq", "action", "at"}
    assert second["next"] is None


@pytest.mark.parametrize("length", [0, 5000])
def test_a_move_takes_five_statements_however_long_the_game(ada, daily, length):
    game = lengthen(enter(ada, daily), length)

    with CaptureQueriesContext(connection) as queries:
        play(ada, game, WIN_LINE[:1])

    # Inside a test's transaction, begin and commit appear as savepoints.
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "SELECT", "SELECT", "INSERT", "UPDATE"]


@pytest.mark.parametrize("seed", seeds(3))
def test_replaying_a_stored_log_gives_the_stored_position(ada, seed):
    dice = random.Random(seed)
    # Most of a winning line first, so that the random play meets completed runs.
    opening = WIN_LINE[: dice.randrange(60, 100)] if seed % 2 else []
    deal = {"seed": WIN_SEED} if opening else {"seed": seed, "suits": 2, "rules": "bicycle"}
    game_id = play(ada, start_practice(ada, **deal), opening)["id"]
    game = Game.objects.get()
    for _ in range(120):
        state = game.secret_state
        options = state.legal_actions()
        undo = state.history and (not options or dice.random() < 0.3)
        action = Command.UNDO if undo else dice.choice(options)
        game = playing.act(Player(ada.user), game_id, game.seq, action)

    stored = Game.objects.get()
    state = stored.deal.secret_record.start()
    for move in stored.secret_moves.order_by("seq"):
        state = state.apply(parse_action(move.action))
    assert (state, state.score) == (stored.secret_state, stored.score)
