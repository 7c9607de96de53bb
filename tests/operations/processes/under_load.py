"""The same story for either database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from tests.harness.processes import eventually


def check_backup_during_play(site, empty_site, club, backup):
    with site.serving():
        http = site.http
        http.headers["Authorization"] = f"Token {club.token}"
        game = http.post("/api/v1/games/", json={"suits": 1}).json()
        path = f"/api/v1/games/{game['id']}/"
        with _playing(http, path, game):
            before = eventually(lambda: game["seq"])
            site.spider("backup", backup)
            after = game["seq"]
            assert "Differences: 0." in site.spider("verify")
        assert "Stop the site" in site.refusal("restore", backup, "--overwrite")

    empty_site.spider("restore", backup, "--keep-tokens")

    assert "Differences: 0." in empty_site.spider("verify")
    for private in (backup, empty_site.folder / "secret-key"):
        assert private.stat().st_mode & 0o077 == 0
    with empty_site.serving():
        http = empty_site.http
        http.headers["Authorization"] = f"Token {club.token}"
        seq = http.get(path).json()["seq"]
        assert before <= seq <= after + 1
        assert _move(http, path, seq)["seq"] == seq + 1


@contextmanager
def _playing(http, path, game):
    stop = Event()

    def play():
        # Paced to stay under the rate limit.
        while not stop.wait(0.05):
            game.update(_move(http, path, game["seq"]))

    with ThreadPoolExecutor(1) as pool:
        player = pool.submit(play)
        try:
            yield
        finally:
            stop.set()
            player.result()


def _move(http, path, seq):
    move = {"seq": seq, "action": "undo" if seq % 2 else "deal"}
    return http.post(f"{path}moves/", json=move).raise_for_status().json()
