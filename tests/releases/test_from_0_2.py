"""What release 0.2.0 was the first to store, beyond the answers that test_sites.py compares."""

from datetime import datetime, timedelta

import pytest

from tests.harness.visitor import Visitor
from tests.releases.browsing import page_of
from tests.releases.kept import HERE, Release

RELEASE = Release(HERE / "0.2.0")
NOTES = RELEASE.notes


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
