from contextlib import ExitStack, contextmanager

import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.crowd import frame_where, playing, request, watch
from tests.harness.clients import NO_ANSWER
from tests.harness.players import SUITS
from tests.harness.processes import children, eventually

WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@contextmanager
def moves_held_half_written(site):
    """A move is inserted before its game is updated, and this lock stops it between the two."""
    with psycopg.connect(site.postgres.url()) as connection:
        connection.execute("LOCK play_game IN SHARE MODE")
        eventually(lambda: site.postgres.query(WAITING))
        yield


def test_killed_web_processes_lose_no_move_and_are_replaced(site, web, crowd):
    first, second = children(web.process.pid)
    psutil.Process(first).kill()
    crowd.plays_on()
    eventually(lambda: first not in children(web.process.pid))
    site.redis.await_listeners(2)
    with moves_held_half_written(site):
        for pid in children(web.process.pid):
            psutil.Process(pid).kill()
    crowd.meets(NO_ANSWER)
    site.redis.await_listeners(2)

    crowd.lost_nothing(failures=[NO_ANSWER])
    assert not children(web.process.pid) & {first, second}


def test_a_socket_holds_no_connection_to_redis(site, web):
    daily = site.call("daily_id", SUITS)
    before = len(site.redis.client.client_list())
    with ExitStack() as sockets:
        for _ in range(30):
            frame_where(sockets.enter_context(watch(web.port, daily)), bool)

        assert len(site.redis.client.client_list()) < before + 10


@pytest.fixture(scope="module")
def other_web(site, web):
    other = site.serve()
    yield other
    other.process.terminate()
    other.process.wait()


def test_a_result_on_one_web_process_reaches_watchers_on_another(site, web, other_web):
    [seat] = site.call("seat", SUITS, [0])
    site.redis.await_listeners(3)
    with (
        watch(other_web.port, site.call("daily_id", SUITS)) as socket,
        site.redis.client.pubsub(ignore_subscribe_messages=True) as announcements,
    ):
        announcements.psubscribe("*boards")
        before = frame_where(socket, bool)
        request(web.port, "POST", f"/api/v1/games/{seat.game}/resign/", seat.token)

        assert frame_where(socket, bool)["total"] == before["total"] + 1
        # Polling would bring the frame too, only later.
        eventually(announcements.get_message, seconds=10)


def test_a_shutdown_answers_the_moves_in_hand_and_tells_watchers_to_return(site, other_web):
    port = other_web.port
    with playing(site, port) as crowd, watch(port, crowd.field.challenge_id) as socket:
        with moves_held_half_written(site):
            other_web.process.terminate()
            with pytest.raises(ConnectionClosed, match="1012"):
                frame_where(socket, lambda frame: False)
        assert other_web.process.wait(30) == 0
        crowd.meets(NO_ANSWER)

        # Nothing was stored without its answer, so here no player needs to send a move again.
        acknowledged = crowd.field.acknowledged
        stored = site.call("stored_logs", list(acknowledged))
        assert {game: len(log) for game, log in stored.items()} == acknowledged
        assert set(crowd.statuses) <= {200, 201, NO_ANSWER}
