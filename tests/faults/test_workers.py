import psutil
import psycopg
import pytest

from tests.faults.crowd import board, frame_where, request, watch
from tests.harness.processes import children, eventually, is_running

pytestmark = pytest.mark.slow

UNFINISHED = 30
LADDER_GAMES = 2


def test_a_worker_killed_while_it_settles_leaves_the_rest_to_the_next(site, web, crowd):
    daily = site.call("daily_id", 4)
    seats = site.call("seat", 4, list(range(UNFINISHED)))

    def challenge():
        return request(web.port, "GET", f"/api/v1/challenges/{daily}/").json()

    site.call("make_due", 4)
    with watch(web.port, daily) as socket:
        # Holding a game in the middle stops the worker half way.
        with psycopg.connect(site.postgres.url()) as connection:
            middle = seats[UNFINISHED // 2].game
            connection.execute("SELECT 1 FROM play_game WHERE public_id = %s FOR UPDATE", [middle])
            worker = site.work("--only=chores")
            eventually(lambda: board(web.port, daily)["total"] == UNFINISHED // 2)
            worker.kill()
            worker.wait()
        assert challenge()["seed"] is None

        worker = site.work("--only=chores")
        settled = frame_where(socket, lambda frame: frame["settled"])
        crowd.plays_on()
        worker.kill()

    assert challenge()["seed"]
    assert settled["total"] == UNFINISHED
    assert [entry["game"] for entry in settled["entries"]] == site.call("true_ranking", 4)
    assert sorted(entry["moves"] for entry in settled["entries"]) == list(range(UNFINISHED))
    crowd.lost_nothing()


def test_a_killed_search_is_restarted_and_the_day_keeps_its_deals(site, web):
    def today():
        return request(web.port, "GET", "/api/v1/daily/").json()

    before = today()
    worker = site.work()
    # The search may have to compile first, and it gives way to every other process.
    eventually(lambda: site.call("spares_that_win"), seconds=600)
    [search] = children(worker.pid)
    psutil.Process(search).kill()
    [restarted] = eventually(lambda: children(worker.pid) - {search})
    worker.kill()

    assert today() == before
    assert all(site.call("spares_that_win"))
    eventually(lambda: not is_running(restarted))


def test_a_worker_killed_while_it_rates_rates_no_game_twice_and_loses_none(site, web):
    [token] = site.call("make_tokens", 1)

    def call(method, route, **body):
        return request(web.port, method, f"/api/v1/{route}", token, json=body).json()

    games = []
    for _ in range(LADDER_GAMES):
        games.append(call("POST", "ladder/", suits=1)["id"])
        call("POST", f"games/{games[-1]}/resign/")

    # It stops with the first game's house written, and its rating not.
    with psycopg.connect(site.postgres.url()) as connection:
        connection.execute("LOCK TABLE ladder_rating IN EXCLUSIVE MODE")
        worker = site.work("--only=searches")
        waiting = (
            "SELECT 1 FROM pg_locks WHERE relation = 'ladder_rating'::regclass AND NOT granted"
        )
        eventually(lambda: connection.execute(waiting).fetchone(), seconds=600)
        worker.kill()
        worker.wait()
    assert call("GET", f"games/{games[0]}/ladder/")["status"] == "waiting"

    worker = site.work("--only=searches")
    eventually(lambda: all(call("GET", f"games/{game}/ladder/")["games"] for game in games), 600)
    worker.kill()

    results = [call("GET", f"games/{game}/ladder/") for game in games]
    assert [result["games"] for result in results] == list(range(1, LADDER_GAMES + 1))
    me = call("GET", "ladder/")["me"]
    assert me["rating"] == 1500 + sum(result["change"] for result in results)
