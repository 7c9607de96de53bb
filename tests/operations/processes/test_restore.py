"""A club is backed up, runs on for two days, and is then restored."""

import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from tests.harness.metrics import gauge
from tests.harness.site import Site
from tests.harness.visitor import Visitor
from tests.releases.kept import RELEASES

pytestmark = pytest.mark.slow

RELEASE = RELEASES[-1]
NOTES = RELEASE.notes
LADDER_GAME = f"games/{NOTES['games']['zoë ladder open']}/"
CLUB = NOTES["leagues"]["club"]
FORGE = """
from allauth.account.forms import default_token_generator as tokens
from allauth.account.utils import user_pk_to_url_str
from accounts.models import User
olga = User.objects.get(username="olga")
print(f"/accounts/password/reset/key/{user_pk_to_url_str(olga)}-{tokens.make_token(olga)}/")
"""


def visitor(site, name):
    return Visitor(site, **NOTES["visitors"][name])


def logged_in(site, name):
    player = Visitor(site)
    player.log_in(name, NOTES["password"])
    return player


def status_of(site, address):
    return site.http.get(urlsplit(address).path).status_code


def leave_a_reset_link_waiting(site):
    """In the outbox, and in the session of a browser that has followed it."""
    [(dee,)] = site.query("SELECT id FROM accounts_user WHERE username = 'dee'")
    form = {"action": "issue_reset_links", "_selected_action": dee}
    page = visitor(site, "olga").request("POST", "/admin/accounts/user/", data=form)
    link = re.search(r"/accounts/password/reset/key/[\w-]+/", page.text)[0]
    site.query(
        "INSERT INTO accounts_unsentmail (user_id, address, subject, body, created_at)"
        " VALUES (?, 'dee@example.org', 'Reset', ?, ?)",
        *(dee, f"{link:9000}", str(site.now.replace(tzinfo=None))),
    )
    follower = Visitor(site)
    assert follower.request("GET", link).is_redirect
    return link, follower.session


def forge_reset_link(club):
    """As whoever has the backup could, from its key and its rows."""
    copy = Site(club.backup.with_name("unzipped"), club.site.now)
    with ZipFile(club.backup) as backup:
        backup.extractall(copy.folder)
    (copy.folder / "database.sqlite3").rename(copy.folder / "spider.sqlite3")
    return copy.shell(FORGE).strip()


def open_tomorrow(site):
    challenge = visitor(site, "bob").post("challenges/", suits=1, hours=2)
    hours = (site.now.replace(tzinfo=None) + timedelta(hours=n) for n in (24, 26, 28))
    site.query(
        "UPDATE challenges_challenge SET opens_at = ?, closes_at = ?, settles_at = ?"
        " WHERE public_id = ?",
        *map(str, hours),
        challenge["id"],
    )
    return challenge


def run_on(site, challenges):
    """Returns every seed that the site publishes meanwhile."""
    stranger, ids = Visitor(site), set(challenges)
    published = {visitor(site, "zoë").post(f"{LADDER_GAME}resign/")["seed"]}
    for _ in range(2):
        site.wait(days=1)
        ids |= {daily["id"] for daily in stranger.get("daily/")["challenges"]}
    site.work_until(lambda: not gauge(site, "spider_challenges_overdue"), "chores")
    return (published | {stranger.get(f"challenges/{each}/")["seed"] for each in ids}) - {None}


@pytest.fixture(scope="module")
def club(upgraded_site, tmp_path_factory):
    site = upgraded_site(tmp_path_factory.mktemp("club"))
    club = SimpleNamespace(site=site, backup=tmp_path_factory.mktemp("elsewhere") / "backup.zip")
    with site.serving():
        club.reset_link, follower = leave_a_reset_link_waiting(site)
        club.sessions = [logged_in(site, "bob").session, follower]
        club.unopened = open_tomorrow(site)
        club.moves = visitor(site, "zoë").get(f"{LADDER_GAME}moves/")["results"]
        site.spider("backup", club.backup)
        club.forged_link_works = Visitor(site).request("GET", forge_reset_link(club)).is_redirect
        club.held = {seed for (seed,) in site.query("SELECT secret_seed FROM play_deal")}
        club.published = run_on(site, [*NOTES["challenges"].values(), club.unopened["id"]])

    club.report = site.spider("restore", club.backup, "--overwrite")

    def is_ready():
        return site.http.get("/healthz").is_success and not gauge(site, "spider_games_to_rate")

    with site.serving():
        site.work_until(is_ready, "searches", seconds=600)
        yield club


def test_no_sealed_deal_has_a_seed_that_was_published_or_even_held(club):
    sealed = {seed for (seed,) in club.site.query("SELECT secret_seed FROM play_deal WHERE sealed")}

    assert len(Visitor(club.site).get("daily/")["challenges"]) == 3
    # Yesterday's three dailies were spares when the backup was made.
    assert len(club.published & club.held) > 3
    assert (sealed & club.published, sealed & club.held) == (set(), set())
    assert "Differences: 0." in club.site.spider("verify")


def test_a_challenge_that_had_not_opened_has_a_new_seed(club):
    challenge = Visitor(club.site).get(f"challenges/{club.unopened['id']}/")

    assert challenge["commitment"] != club.unopened["commitment"]
    assert challenge["par"] > 0


def test_an_open_ladder_game_keeps_its_moves_and_is_not_rated_even_after_a_verdict(club):
    zoe, rita = logged_in(club.site, "zoë"), logged_in(club.site, "rita")

    def judge(verdict):
        case = rita.submit("/admin/fairplay/case/open/", name="zoë")
        rita.submit(case, verdict=verdict, note="By mistake")
        return zoe.get("me/decisions/")["results"][0]

    assert judge(judge("bar")["id"])["reversed"]
    result = zoe.get(f"{LADDER_GAME}ladder/")

    assert zoe.get(f"{LADDER_GAME}moves/")["results"] == club.moves != []
    assert (result["status"], result["rating"], result["annulled"]) == ("done", None, True)
    assert zoe.get("ladder/?suits=2")["me"] is None
    assert "ladder" not in {row["kind"] for row in zoe.get("statistics/")["results"]}


def test_the_backup_holds_no_session_key_and_no_reset_link(club, tmp_path):
    with ZipFile(club.backup) as backup:
        content = b"".join(map(backup.read, backup.namelist()))
        backup.extractall(tmp_path)
    sessions = {each.get("session") for each in NOTES["visitors"].values()} - {"", None}
    secrets = [*sessions, *club.sessions, club.reset_link]

    assert [secret for secret in secrets if secret.encode() in content] == []
    assert not club.forged_link_works
    with closing(sqlite3.connect(tmp_path / "database.sqlite3")) as copy:
        # A session's data is compressed, and so could hide a link from that search.
        assert copy.execute("SELECT * FROM django_session").fetchall() == []
        assert copy.execute("SELECT 1 FROM challenges_sparedeal").fetchall() == []
        assert copy.execute("SELECT 1 FROM mfa_authenticator").fetchall() != []


@pytest.mark.parametrize("name", ["olga", "bob", "ada's program"])
def test_log_ins_and_tokens_have_ended(club, name):
    assert visitor(club.site, name).request("GET", "/api/v1/me/").status_code == 401


def test_a_reset_link_from_before_no_longer_works(club):
    assert not Visitor(club.site).request("GET", club.reset_link).is_redirect


def test_a_guests_browser_still_finds_its_games(club):
    game = f"games/{NOTES['games']['guest practice']}/"

    assert visitor(club.site, "guest").post(f"{game}moves/", seq=1, action="undo")["seq"] == 2


def test_links_and_feeds_are_new_and_the_owner_is_told(club):
    olga = logged_in(club.site, "olga")
    now = olga.get(f"leagues/{CLUB['id']}/")
    account = {"username": "late", "password": NOTES["password"], "invite": NOTES["invite"]}
    by_old_invite = Visitor(club.site).request("POST", "/api/v1/auth/signup/", json=account)

    assert [status_of(club.site, CLUB[key]) for key in ("link", "feed")] == [404, 404]
    assert [status_of(club.site, now[key]) for key in ("link", "feed")] == [200, 200]
    assert "gave this league a new link" in olga.request("GET", f"/leagues/{CLUB['id']}/").text
    assert by_old_invite.json()["code"] == "invite_invalid"


def test_it_says_what_it_did_and_what_it_cannot_know(club):
    for words in (
        "have a new deal: 1.",
        "have ended unrated: 1.",
        "API tokens revoked: ",
        "which their owners see: 2.",
        "Accounts deleted or switched off since are back",
    ):
        assert words in club.report


def test_a_site_that_is_moved_keeps_its_tokens_and_links_but_no_log_in(club, tmp_path):
    moved = Site(tmp_path, club.site.now)
    moved.spider("restore", club.backup, "--keep-tokens")

    with moved.serving():
        assert visitor(moved, "ada's program").get("me/")["username"] == "ada"
        assert [status_of(moved, CLUB[key]) for key in ("link", "feed")] == [200, 200]
        assert visitor(moved, "bob").request("GET", "/api/v1/me/").status_code == 401
        assert visitor(moved, "guest").get("statistics/")["results"] != []
