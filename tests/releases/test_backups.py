"""Each release's backups, put back by today's `spider restore`."""

import json

import pytest

from tests.releases.kept import on_each_database

# Without a web process, which would only add the time that it takes to start.
READ = """
import json
from django.contrib.sessions.models import Session
from django.test import Client
from accounts.models import Token
from games.play.models import Game
games = {game.public_id: [game.seq, game.score, game.status.value] for game in Game.objects.all()}
sessions = [sorted(row.get_decoded()) for row in Session.objects.all()]
client = Client(SERVER_NAME="localhost")
boards = {path: client.get(path).json() for path in %r}
print(json.dumps([games, boards, sessions, Token.objects.count()]))
"""
SCHEMA = "SELECT name, sql FROM sqlite_master ORDER BY name"


def kept_answers(release, is_wanted):
    """By path, as the first who was given it."""
    found = {}
    for exchange in reversed(release.exchanges):
        method, path = exchange["request"].split()
        if method == "GET" and is_wanted(path) and exchange["answer"]["status"] == 200:
            found[path] = exchange["answer"].get("body")
    return {path: body for path, body in found.items() if body}


def results_on(board):
    return {(row["username"], row["game"], row["score"], row["moves"]) for row in board["entries"]}


@pytest.mark.parametrize("kept", on_each_database((-2, "sqlite"), (-1, "postgresql")))
def test_it_restores_with_every_game_and_result_and_no_log_in(
    kept, migrated_site, tmp_path, request
):
    release, database = kept
    ids = release.notes["games"].values()
    games = kept_answers(release, lambda path: path.split("/")[-2] in ids).values()
    boards = kept_answers(release, lambda path: path.endswith("/leaderboard/"))
    variables = {}
    if database == "postgresql":
        variables["DATABASE_URL"] = request.getfixturevalue("new_database")()
    site = release.restore(database, tmp_path, **variables)
    verified, read = site.spider("verify"), site.shell(READ % list(boards))
    restored, restored_boards, sessions, tokens = json.loads(read)

    assert "Differences: 0." in verified
    assert set(restored) == set(ids) == {game["id"] for game in games}
    for game in games:
        was_cut_short = (game.get("kind"), game["status"]) == ("ladder", "playing")
        status = "expired" if was_cut_short else game["status"]
        assert restored[game["id"]] == [game["seq"], game["score"], status]
    assert any(map(results_on, boards.values()))
    for path, board in boards.items():
        # A game that was overdue has since been put on its board.
        assert results_on(board) <= results_on(restored_boards[path])
    assert (sessions, tokens) == ([["guest"]], 0)
    if database == "sqlite":
        assert site.query(SCHEMA) == migrated_site(tmp_path / "new").query(SCHEMA)
