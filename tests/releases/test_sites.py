"""Each release's site, on each database, upgraded and run by today's code."""

import json
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.harness.metrics import gauge, metric_names
from tests.harness.visitor import Visitor, one_time_code
from tests.releases.answers import ask_again
from tests.releases.browsing import page_of, stored
from tests.releases.corrections import CORRECTIONS
from tests.releases.kept import on_each_database


@pytest.fixture(scope="module", params=on_each_database((-1, "sqlite")))
def club(request, tmp_path_factory):
    """It is verified and questioned first, so that the tests may then play in any order."""
    release, database = request.param
    notes, variables = release.notes, {}
    if database == "postgresql":
        variables["DATABASE_URL"] = request.getfixturevalue("new_database")()
    site = release.install(database, tmp_path_factory.mktemp("club"), **variables)
    # `spider serve` migrates it.
    with site.serving():
        yield SimpleNamespace(
            release=release,
            site=site,
            notes=notes,
            verified=site.spider("verify"),
            differences=list(ask_again(site, notes["visitors"], release.exchanges)),
            visitor=lambda name: Visitor(site, **notes["visitors"][name]),
            game=lambda label: f"games/{notes['games'][label]}/",
            challenge=lambda label: f"challenges/{notes['challenges'][label]}/",
        )


def test_every_game_is_there_and_sound(club):
    assert f"Games: {len(club.notes['games'])}." in club.verified
    assert "Differences: 0." in club.verified


def test_the_answers_are_the_same(club):
    name = club.release.name
    changed = [d for d in club.differences if not any(c.covers(name, d) for c in CORRECTIONS)]
    needless = [
        correction
        for correction in CORRECTIONS
        if name in correction.releases
        and not any(correction.covers(name, each) for each in club.differences)
    ]

    assert not changed, "\n".join(map(str, changed))
    assert needless == []


def test_each_game_has_its_kind(club):
    def kind_in(label):
        known = {kind: kind for kind in ("practice", "copy", "friends", "ladder", "retry")}
        known["rematch"] = "friends"
        return next((kind for word, kind in known.items() if word in label), "daily")

    labels = [label for label in club.notes["games"] if not label.startswith("gone")]
    kinds = {each: club.visitor(each.split()[0]).get(club.game(each))["kind"] for each in labels}

    assert kinds == {label: kind_in(label) for label in labels}


def test_the_metrics_are_kept(club):
    assert set(club.notes["metrics"]) - set(metric_names(club.site)) == set()


@pytest.mark.parametrize("by", ["app", "recovery code"])
def test_a_log_in_takes_the_password_and_the_second_factor(club, by):
    ada, notes = club.visitor("stranger"), club.notes
    code = one_time_code(notes["second_factor"], club.site.now)

    challenge = ada.log_in("ada", notes["password"])
    assert ada.request("GET", "/api/v1/me/following/").status_code == 401
    ada.submit(challenge, code=code if by == "app" else notes["recovery_code"])

    assert ada.get("me/following/")["results"] == ["bob"]


def test_the_invite_admits_a_player(club):
    form = {"username": "latecomer", "password": club.notes["password"]}

    token = club.visitor("stranger").post("auth/signup/", invite=club.notes["invite"], **form)

    assert Visitor(club.site, **token).get("me/following/")["results"] == []


def test_the_token_plays_a_sealed_daily_on_to_a_win(club):
    program, route = club.visitor("ada's program"), club.game("ada wednesday 1")
    game = program.get(route)
    last = program.get(f"{route}moves/")["results"][-1]

    assert program.post(f"{route}moves/", seq=last["seq"], action=last["action"]) == game
    for action in ("undo", last["action"], *club.notes["rest_of_the_line"]):
        game = program.post(f"{route}moves/", seq=game["seq"], action=action)

    assert (game["status"], game["seed"], game["hints"]) == ("won", None, 1)
    board = program.get(f"{club.challenge('wednesday 1')}leaderboard/")
    assert (board["total"], board["me"]["won"], board["me"]["moves"]) == (3, True, game["seq"])


def test_a_guest_plays_on(club):
    route = f"{club.game('guest practice')}moves/"

    game = club.visitor("guest").post(route, seq=1, action="undo")

    assert (game["seq"], game["stock"]) == (2, 50)


def test_the_page_sends_what_the_released_page_left_queued(club, browser):
    bob, route = club.visitor("bob"), club.game("bob wednesday 2")
    before = [move["action"] for move in bob.get(f"{route}moves/")["results"]]

    page = page_of(bob, browser, club.notes["storage"])
    page.goto(f"/{route}")
    page.wait_for_selector("#table[data-seq][data-unsaved='0']")
    left = stored(page)

    # The first had been stored, and only its answer lost.
    after = [move["action"] for move in bob.get(f"{route}moves/")["results"]]
    assert after == before[:-1] + club.notes["queued"]
    assert [key for key in left if club.notes["games"]["bob wednesday 2"] in key] == []


def test_a_reviewer_grants_the_waiting_appeal(club):
    cy, board = club.visitor("cy"), f"{club.challenge('sunday 1')}leaderboard/"
    assert cy.get(board)["me"] is None

    verdict = {"verdict": club.notes["cy's decision"], "note": "On second thoughts"}
    club.visitor("rita").submit(club.notes["cy's case"], **verdict)

    assert cy.get("me/decisions/")["results"][0]["appeal"] == "reversed"
    assert cy.get(board)["me"]["username"] == "cy"


def test_the_worker_settles_what_was_overdue(club):
    stranger = club.visitor("stranger")

    def is_done():
        days = stranger.get("players/ada/")["results"]
        is_placed = any(day["date"] == "2026-12-01" and day["rank"] for day in days)
        return is_placed and not gauge(club.site, "spider_challenges_overdue")

    club.site.work_until(is_done, "chores")

    for label in ("ada tuesday 1", "bob overdue friends"):
        game = stranger.get(club.game(label))
        assert (game["status"], len(game["seed"])) == ("expired", 64)
    assert "Differences: 0." in club.site.spider("verify")


def test_the_upgrade_left_a_backup_that_the_release_can_read(club):
    [backup] = (club.site.folder / "backups").glob("before-upgrade-*.zip")
    with ZipFile(backup) as made, ZipFile(club.release.folder / "sqlite.zip") as kept:
        ours, theirs = (json.loads(each.read("manifest.json")) for each in (made, kept))
        content = b"".join(map(made.read, made.namelist()))
    sessions = {each.get("session") for each in club.notes["visitors"].values()} - {"", None}

    assert (ours["format"], ours["migrations"]) == (theirs["format"], theirs["migrations"])
    assert club.notes["games"]["ada sunday 1"].encode() in content
    assert [key for key in sessions if key.encode() in content] == []
