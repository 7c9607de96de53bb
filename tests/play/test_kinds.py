"""A game's kind, and what its row in the table of formats decides."""

from dataclasses import replace

import pytest

from games.challenges.actions.hosting import host_challenge
from games.challenges.spares import FRIEND_POOLS
from games.engine import Rules
from games.play.formats import FORMATS, Audience, Counts, Kind
from games.play.models import Game
from tests.stock import stock
from tests.support import enter, export, fetch, play, resign, start_practice


@pytest.fixture
def change(monkeypatch):
    def change_practice(**row):
        monkeypatch.setitem(FORMATS, Kind.PRACTICE, replace(FORMATS[Kind.PRACTICE], **row))

    return change_practice


def tallies(api):
    return {row["kind"]: row["games"] for row in api.get("/api/v1/statistics/").json()["results"]}


def test_each_way_to_start_stores_its_kind(ada, daily):
    stock(FRIEND_POOLS[:1])
    practice = play(ada, start_practice(ada), ["deal"])
    games = [
        practice,
        ada.post(f"/api/v1/games/{practice['id']}/play-on/").json(),
        ada.post("/api/v1/records/", {"suits": 1, "seed": "42"}).json(),
        ada.post("/api/v1/records/?actions=false", {"suits": 1, "seed": "42"}).json(),
        enter(ada, daily),
        enter(ada, host_challenge(ada.user, Rules.CLASSIC, 1)),
        ada.post("/api/v1/ladder/", {"suits": 1}).json(),
    ]
    for game in games:
        resign(ada, game)
    games.append(resign(ada, ada.post(f"/api/v1/challenges/{daily.public_id}/retry/").json()))

    assert [(game["kind"], game["ranked"]) for game in games] == [
        ("practice", False),
        ("copy", False),
        ("copy", False),
        ("practice", False),
        ("daily", True),
        ("friends", True),
        ("ladder", False),
        ("retry", False),
    ]
    assert tallies(ada) == {"daily": 1, "friends": 1, "ladder": 1, "practice": 2}
    assert set(FORMATS) == set(Kind)


def test_a_format_says_who_may_watch_and_what_counts(ada, bob, change):
    game = resign(ada, start_practice(ada))

    def seen():
        listed = bob.get("/api/v1/players/ada/games/").json()["results"]
        return fetch(bob, game).status_code, len(listed), tallies(ada)

    assert seen() == (404, 0, {"practice": 1})
    change(audience=Audience.LINK_HOLDERS)
    assert seen() == (200, 0, {"practice": 1})
    change(audience=Audience.EVERYONE, counts_toward=Counts.NOTHING)
    assert seen() == (200, 1, {})


def test_an_overdue_game_reads_as_expired_everywhere_before_it_is_stored(ada, daily, clock):
    game = play(ada, enter(ada, daily), ["deal"])
    clock.move_to(daily.settles_at)

    [exported] = export(ada)["games"]
    [listed] = ada.get("/api/v1/players/ada/games/").json()["results"]
    for read in (fetch(ada, game).json(), exported, listed):
        assert (read["status"], read["seconds"]) == ("expired", 0)
    assert exported["ended_at"] == exported["moves"][0]["at"]
    assert Game.objects.get().stored_status == "playing"
