"""What release 0.2.0 was the first to store, beyond the answers that test_sites.py compares."""

from datetime import datetime, timedelta

import pytest

from tests.harness.visitor import Visitor
from tests.releases.browsing import page_of
from tests.releases.kept import HERE, Release

pytestmark = pytest.mark.slow

RELEASE = Release(HERE / "0.2.0")
NOTES = RELEASE.notes
FAILED = '{"failed": true}'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with RELEASE.install("sqlite", tmp_path_factory.mktemp("club")).serving() as site:
        yield site


def visitor(site, name):
    return Visitor(site, **NOTES["visitors"][name])


def test_a_guests_table_settings_are_kept(site, browser):
    page = page_of(visitor(site, "guest"), browser, NOTES["guest's storage"])

    page.goto(f"/games/{NOTES['games']['guest practice']}/")

    root = page.wait_for_selector("html[data-large-print]", state="attached")
    assert root.get_attribute("data-felt") == "wine"


def test_an_admins_league_link_makes_accounts_for_a_week_more(site):
    league = NOTES["leagues"]["club"]
    form = {"username": "joiner", "password": NOTES["password"], "invite": league["invite"]}

    joiner = Visitor(site, **Visitor(site).post("auth/signup/", **form))

    assert joiner.post("leagues/join/", invite=league["invite"])["name"] == league["name"]
    until = visitor(site, "olga").get(f"leagues/{league['id']}/")["signup_until"]
    assert datetime.fromisoformat(until) == site.now + timedelta(days=7)


def test_the_link_of_a_league_that_had_removed_a_member_makes_none(site):
    family = NOTES["leagues"]["family"]
    sql = "SELECT signup_until FROM leagues_league WHERE public_id = ?"

    [(until,)] = site.query(sql, family["id"])

    assert datetime.fromisoformat(until) == site.now.replace(tzinfo=None)


def test_unfinished_and_failed_work_becomes_jobs(tmp_path):
    site = RELEASE.install("sqlite", tmp_path)
    [(first, second)] = site.query("SELECT MIN(entry_id), MAX(entry_id) FROM fairplay_assessment")
    [(bout, bouts_deal), *_] = site.query(
        "SELECT entry_id, deal_id FROM ladder_bout JOIN challenges_entry e ON e.id = entry_id "
        "JOIN play_game g ON g.id = game_id WHERE house IS NOT NULL"
    )
    [(challenges_deal,)] = site.query("SELECT deal_id FROM challenges_challenge WHERE id = 1")
    for change in (
        "UPDATE challenges_challenge SET house = '[]' WHERE id = 1",
        f"UPDATE ladder_bout SET house = '[]' WHERE entry_id = {bout}",
        f"UPDATE fairplay_assessment SET redo_at = '2030-01-01' WHERE entry_id = {first}",
        f"UPDATE fairplay_assessment SET choices = '{FAILED}' WHERE entry_id = {second}",
        "UPDATE reviews_review SET finished_at = NULL WHERE id = 1",
        "UPDATE reviews_coaching SET finished_at = NULL WHERE id = 1",
        "INSERT INTO accounts_unsentmail (id, user_id, address, subject, body, created_at, due_at,"
        " failures) VALUES (7, 1, 'a@example.org', 'Hello', '', '2030-01-01', '2030-01-01', 2)",
    ):
        site.query(change)

    site.spider("migrate")

    assert set(site.query('SELECT queue, "key" FROM jobs_job')) >= {
        *(("house", deal) for deal in (challenges_deal, bouts_deal)),
        *(("game checks", first), ("engine play", second)),
        *(("reviews", 1), ("coaching", 1), ("mail", 7)),
    }
    [(coached,)] = site.query("SELECT game_id FROM reviews_coaching WHERE id = 1")
    assert (coached,) in site.query("SELECT \"key\" FROM jobs_job WHERE queue = 'grades'")
