import os
import re
import resource
import subprocess
from contextlib import closing, contextmanager, suppress

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.faults.crowd import board, frame_where, playing, request, watch
from tests.harness.metrics import METRICS_TOKEN
from tests.harness.players import SUITS
from tests.harness.processes import eventually
from tests.harness.servers import family
from tests.harness.stocked import BEHIND_A_PROXY
from tests.services import HOST
from tests.support import PASSWORD

WELL, FAILING = (200, "1.0"), (503, "0.0")


def health(port):
    """What /healthz answers, and what the gauge says."""
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    with httpx.Client(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=30) as http:
        scrape = http.get("/metrics", headers=headers).raise_for_status().text
        gauge = re.search(r"(?m)^spider_database_up (.*)", scrape)[1]
        return http.get("/healthz").status_code, gauge


def result_reaches(socket, site, port):
    [seat] = site.call("seat", SUITS, [0])
    request(port, "POST", f"/api/v1/games/{seat.game}/resign/", seat.token).raise_for_status()
    latest = board(port, site.call("daily_id", SUITS))
    return frame_where(socket, lambda frame: frame["version"] >= latest["version"])


def test_a_crashed_database_is_a_503_until_it_is_back_and_loses_nothing(site, web, crowd):
    [token] = site.call("make_tokens", 1)
    with watch(web.port, crowd.field.challenge_id) as socket:
        site.postgres.crash()
        try:
            crowd.meets(503)
            refused = request(web.port, "POST", "/api/v1/games/", token, json={"suits": 1})
            checks = [request(web.port, "GET", path).status_code for path in ("/livez", "/healthz")]
            with pytest.raises(InvalidStatus, match="503"):
                watch(web.port, crowd.field.challenge_id)
        finally:
            site.postgres.start()
        crowd.lost_nothing(failures=[503])
        result_reaches(socket, site, web.port)

    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert refused.headers["Retry-After"]
    assert checks == [200, 503]


def test_play_log_in_and_boards_go_on_without_redis(site, web, crowd):
    site.call("make_account", "ada", PASSWORD)

    def all_goes_on():
        crowd.plays_on()
        login = {"username": "ada", "password": PASSWORD}
        assert request(web.port, "POST", "/api/v1/auth/token/", json=login).json()["token"]
        result_reaches(socket, site, web.port)

    with watch(web.port, crowd.field.challenge_id) as socket:
        site.redis.client.flushall()
        all_goes_on()
        site.redis.stop()
        try:
            all_goes_on()
        finally:
            site.redis.start()
        site.redis.await_listeners(2)
        all_goes_on()

    crowd.lost_nothing()


@pytest.fixture
def small_disk(tmp_path):
    """A file system of its own, where this user may mount one."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", tmp_path]
    with suppress(FileNotFoundError):
        subprocess.run(mount, capture_output=True)
    yield tmp_path
    if tmp_path.is_mount():
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


@contextmanager
def full(disk, pid):
    if disk.is_mount():
        room = os.statvfs(disk)
        (disk / "ballast").write_bytes(bytes(room.f_bavail * room.f_frsize - 2**20))
        with (disk / "ballast").open("ab", buffering=0) as ballast, suppress(OSError):
            while True:
                ballast.write(bytes(room.f_frsize))
        yield
        (disk / "ballast").unlink()
    else:
        # The next best thing: no file of the process may grow.
        _, hard = limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.slow
def test_a_full_disk_under_sqlite_is_a_503_until_there_is_room(migrated_site, small_disk):
    site = migrated_site(small_disk / "data", SPIDER_METRICS_TOKEN=METRICS_TOKEN, **BEHIND_A_PROXY)
    with closing(site):
        site.call("restock", 1)
        web = site.serve()
        with playing(site, web.port) as crowd:
            with full(small_disk, web.process.pid):
                crowd.meets(503)
                assert board(web.port, crowd.field.challenge_id)["total"] == crowd.field.wins
                assert health(web.port) == FAILING
            crowd.lost_nothing(failures=[503])
        assert health(web.port) == WELL


# The limit stands in for a full disk, which here would also hold the server's log and stop it.
@pytest.mark.parametrize("setting", ["default_transaction_read_only = on", "temp_file_limit = 0"])
def test_postgresql_that_can_read_and_not_write_is_not_healthy(site, web, setting):
    def alter(change):
        site.postgres.query(f"ALTER SYSTEM {change}")
        site.postgres.query("SELECT pg_reload_conf()")

    alter(f"SET {setting}")
    try:
        eventually(lambda: health(web.port) == FAILING, seconds=20)
    finally:
        alter("RESET ALL")
    eventually(lambda: health(web.port) == WELL)


@pytest.mark.slow
def test_the_probes_answer_while_postgresql_does_not(site, web):
    frozen = family(site.postgres.pid)
    for process in frozen:
        process.suspend()
    try:
        assert health(web.port) == FAILING
    finally:
        for process in frozen:
            process.resume()
    eventually(lambda: health(web.port) == WELL)
