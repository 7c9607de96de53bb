"""Real concurrent requests. scripts/test runs these on SQLite, then on PostgreSQL with Redis."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import connection, transaction

from games.challenges.actions.boards import settle_due
from games.challenges.models import Challenge, Entry, SpareDeal
from games.engine import Command, GameState
from games.play.actions import playing
from games.play.models import Deal, Game, StoredMove
from games.play.players import Player
from tests.stock import stock
from tests.support import PASSWORD, at_once, enter, play
from tests.vectors import WIN_LINE


@pytest.fixture
def http(site, ada):
    with httpx.Client(base_url=f"{site}/api/v1/", trust_env=False, timeout=30) as client:
        token = client.post("auth/token/", json={"username": "ada", "password": PASSWORD})
        client.headers["Authorization"] = f"Token {token.json()['token']}"
        yield client


def send_at_once(http, game, moves):
    path = f"games/{game['id']}/moves/"
    return at_once(lambda move: http.post(path, json={"seq": game["seq"], "action": move}), moves)


def in_thread(function, *arguments):
    def run():
        try:
            return function(*arguments)
        finally:
            connection.close()

    pool = ThreadPoolExecutor(1)
    future = pool.submit(run)
    pool.shutdown(wait=False)
    return future


def waiting(http, game, route, **body):
    """A request that a lock held by this test has stopped."""
    answer = in_thread(lambda: http.post(f"games/{game['id']}/{route}/", json=body))
    with pytest.raises(TimeoutError):
        answer.result(0.5)
    return answer


def test_eight_clients_sending_one_move_store_it_once(http, ada, daily):
    game = enter(ada, daily)
    for action in WIN_LINE[:10]:
        answers = send_at_once(http, game, [action] * 8)
        assert {(a.status_code, a.json()["seq"]) for a in answers} == {(200, game["seq"] + 1)}
        game = answers[0].json()

    assert (
        list(StoredMove.secret_rows.order_by("seq").values_list("action", flat=True))
        == WIN_LINE[:10]
    )


def test_two_tabs_sending_different_moves_get_one_success_and_one_stale(http, ada, daily):
    game = enter(ada, daily)
    for _ in range(10):
        answers = send_at_once(http, game, ["d1c", "deal"])
        won, lost = sorted(answers, key=lambda answer: answer.status_code)
        assert (won.status_code, lost.status_code, lost.json()["code"]) == (200, 409, "stale")
        assert lost.json()["game"]["columns"] == won.json()["columns"]
        game = play(ada, won.json(), ["undo"])

    assert StoredMove.secret_rows.count() == 20


def test_simultaneous_starts_make_one_game(http, dailies):
    for daily in dailies:
        answers = at_once(http.post, [f"challenges/{daily.public_id}/play/"] * 8)
        assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
        assert len({answer.json()["id"] for answer in answers}) == 1

    assert Game.objects.count() == Entry.objects.count() == 3


def test_the_winning_move_sent_by_eight_clients_is_one_win(http, ada, daily):
    game = play(ada, enter(ada, daily), WIN_LINE[:-1])

    answers = send_at_once(http, game, WIN_LINE[-1:] * 8)

    daily.refresh_from_db()
    assert {answer.json()["status"] for answer in answers} == {"won"}
    assert (daily.version, Entry.objects.get().moves, StoredMove.secret_rows.count()) == (
        1,
        107,
        107,
    )


@pytest.mark.parametrize(("route", "status"), [("resign", 200), ("hint", 422)])
def test_what_arrives_during_the_winning_move_leaves_the_win_alone(http, ada, daily, route, status):
    game = play(ada, enter(ada, daily), WIN_LINE[:-1])
    with transaction.atomic():
        play(ada, game, WIN_LINE[-1:])
        answer = waiting(http, game, route)

    assert answer.result(10).status_code == status
    stored = Game.objects.get()
    assert (stored.status, stored.hints_used) == ("won", 0)


def test_a_move_that_waits_for_its_lock_past_the_deadline_is_refused(http, ada, daily, clock):
    game = enter(ada, daily)
    with transaction.atomic():
        Game.objects.select_for_update().get()
        move = waiting(http, game, "moves", seq=0, action="deal")
        clock.move_to(daily.settles_at)

    assert move.result(10).json().get("code") == "game_over"
    assert Game.objects.get().seq == 0


@pytest.mark.parametrize("in_stock", [1, 3])
def test_the_first_requests_of_a_day_agree_on_its_deals(http, in_stock):
    stock(count=in_stock)

    answers = at_once(http.get, ["daily/"] * 8)

    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert (Challenge.objects.count(), SpareDeal.objects.count()) == (3, 3 * in_stock - 3)


def test_no_move_lands_after_the_seed_is_public(http, ada, daily, clock, monkeypatch):
    """A move passes its deadline check and stalls. Settling must wait for it."""
    game = enter(ada, daily)
    stalled, resume = threading.Event(), threading.Event()
    apply = GameState.apply

    def stall(state, action):
        stalled.set()
        resume.wait(10)
        return apply(state, action)

    monkeypatch.setattr(GameState, "apply", stall)
    move = in_thread(playing.act, Player(ada.user), game["id"], 0, Command.DEAL)
    stalled.wait(10)
    clock.move_to(daily.settles_at)
    settling = in_thread(settle_due)
    with pytest.raises(TimeoutError):
        settling.result(0.5)
    assert Deal.objects.get(challenge=daily).sealed
    resume.set()
    move.result(10)
    settling.result(10)

    # Not even a server whose clock runs behind can add a move now.
    clock.move_to(daily.closes_at)
    (late,) = send_at_once(http, {**game, "seq": 1}, ["deal"])
    daily.refresh_from_db()
    assert (late.status_code, late.json()["code"]) == (422, "game_over")
    assert StoredMove.secret_rows.get().at <= daily.settled_at
    assert Entry.objects.get().moves == 1
