"""From a cheat's game to a granted appeal, on a site that is set up as a large one would be.

It starts its own PostgreSQL and Redis, so the suite's first pass is enough.
"""

import shutil
import ssl
from datetime import UTC, datetime, timedelta

import httpx
import pytest
import trustme
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, watch_console
from tests.browser.conftest import EXPECTED_NOISE, PATIENCE_MS
from tests.browser.pages.helpers import names
from tests.harness.processes import answers, eventually, running
from tests.harness.skipping import need
from tests.harness.stocked import production_site
from tests.harness.visitor import one_time_code
from tests.services import HOST, free_port, postgres_programs
from tests.support import PASSWORD
from tests.vectors import WIN_LINE

# Requests take turns between the processes, so neither can get by on what only it remembers.
CADDYFILE = """{{
    admin off
    auto_https off
    default_bind {host}
}}
{origin} {{
    tls {certificate} {certificate}
    reverse_proxy {upstreams} {{
        lb_policy round_robin
    }}
}}
"""


@pytest.fixture
def club(tmp_path):
    """Two web processes and a worker, behind Caddy."""
    caddy = need(shutil.which("caddy"), "Caddy")
    need(postgres_programs() and shutil.which("redis-server"), "PostgreSQL or Redis")
    origin, authority = f"https://{HOST}:{free_port()}", trustme.CA()
    certificate, config = tmp_path / "site.pem", tmp_path / "Caddyfile"
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(certificate)
    tls = ssl.create_default_context()
    authority.configure_trust(tls)

    with (
        production_site(SPIDER_PUBLIC_URL=origin) as site,
        httpx.Client(base_url=origin, verify=tls, trust_env=False, timeout=60) as http,
    ):
        upstreams = " ".join(f"{HOST}:{site.serve().port}" for _ in range(2))
        site.work("--only=chores")
        values = {"origin": origin, "certificate": certificate, "upstreams": upstreams}
        config.write_text(CADDYFILE.format(host=HOST, **values))
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        command = [caddy, "run", "--config", config]
        with running(command, tmp_path / "log", lambda: answers(http), env=home):
            site.origin, site.http = origin, http
            yield site
        assert "Traceback" not in site.log.read_text()


@pytest.fixture
def new_player(club, browser):
    """Opens a browser of its own, and logs in."""
    pages = []

    def open_page(name):
        options = {"ignore_https_errors": True, "reduced_motion": "reduce"}
        # A browser refuses a worker from a site whose certificate it does not trust.
        options["service_workers"] = "block"
        page = browser.new_context(base_url=club.origin, **options).new_page()
        page.set_default_timeout(PATIENCE_MS)
        watch_console(page)
        pages.append(page)
        log_in(page, name)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [e for page in pages for e in page.errors if not e.startswith(EXPECTED_NOISE)] == []


def enter(page, field, text):
    page.locator(f"[name={field}]").fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def log_in(page, name):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(name)
    enter(page, "password", PASSWORD)


def sign_up(club, name):
    """Returns a function that posts to the API as the new player."""
    form = {"username": name, "password": PASSWORD}
    token = club.http.post("/api/v1/auth/signup/", json=form).raise_for_status().json()["token"]

    def post(route, **body):
        headers = {"Authorization": f"Token {token}"}
        answer = club.http.post(f"/api/v1/{route}", json=body, headers=headers)
        return answer.raise_for_status().json()

    return post


def play(post, daily, line):
    game = post(f"challenges/{daily}/play/")["id"]
    for seq, action in enumerate(line):
        post(f"games/{game}/moves/", seq=seq, action=action)
    post(f"games/{game}/resign/")


def add_second_factor(page):
    page.goto("/accounts/2fa/totp/activate/")
    enter(page, "password", PASSWORD)
    secret = page.locator("#authenticator_secret").input_value()
    enter(page, "code", one_time_code(secret, datetime.now(UTC)))
    return secret


def take_next_case(desk):
    desk.goto("/privacy/")
    desk.get_by_role("link", name="1 case waiting").click()
    desk.get_by_role("button", name="Take the next case").click()
    expect(desk.get_by_role("heading", name="eve")).to_be_visible()
    desk.wait_for_load_state()


def give_verdict(desk, key, note):
    desk.keyboard.press(key)
    desk.keyboard.type(note)
    expect(desk.locator("#effects")).to_contain_text("Boards:")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("heading", name="The desk is clear")).to_be_visible()


@pytest.mark.slow
def test_a_cheat_is_disqualified_appeals_and_gets_the_rank_back(club, new_player):
    daily = club.call("daily_id", 1)
    play(sign_up(club, "ada"), daily, WIN_LINE[:1])
    club.http.cookies.clear()
    play(sign_up(club, "scout"), daily, [])
    play(sign_up(club, "eve"), daily, WIN_LINE)
    sign_up(club, "rita")
    club.spider("reviewer", "rita")

    watcher = new_player("ada")
    watcher.goto(f"/challenges/{daily}/")
    expect(watcher.locator("live-board[data-live]")).to_be_visible()
    expect(names(watcher)).to_have_text(["eve", "ada", "scout"])
    expect(watcher.get_by_role("link", name="Decisions")).to_have_count(0)
    watcher.get_by_role("button", name="Report a game or a name").click()
    expect(watcher.get_by_role("option")).to_have_text(["Choose a name", "eve", "scout"])
    watcher.get_by_role("combobox", name="Player").select_option("eve")
    watcher.get_by_label("Comment (optional)").fill("Won in no time.")
    assert_accessible(watcher)
    watcher.get_by_role("button", name="Send report").click()
    watcher.get_by_role("button", name="Close").click()

    desk = new_player("rita")
    desk.goto("/admin/fairplay/case/")
    expect(desk.get_by_text("first set up a code from your phone")).to_be_visible()
    secret = add_second_factor(desk)
    desk.context.clear_cookies()
    log_in(desk, "rita")
    # The next code, as each works only once.
    enter(desk, "code", one_time_code(secret, datetime.now(UTC) + timedelta(seconds=30)))

    eventually(lambda: club.postgres.query("SELECT 1 FROM fairplay_case WHERE strong"))
    take_next_case(desk)
    expect(desk.get_by_role("heading", name="Linked account", exact=True)).to_be_visible()
    expect(desk.get_by_text("Its comment may name cards")).to_be_visible()
    expect(desk.get_by_role("heading", name="Sealed until")).to_be_visible()
    give_verdict(desk, "d", "Does as a bot does.")
    expect(names(watcher)).to_have_text(["ada", "scout"])

    player = new_player("eve")
    player.get_by_role("link", name="Read the decision").click()
    expect(player.get_by_role("link", name="Decisions")).to_be_visible()
    player.get_by_label("If this is a mistake").fill("I am just quick.")
    assert_accessible(player)
    player.get_by_role("button", name="Send appeal").click()
    expect(player.get_by_text("waiting for a reviewer")).to_be_visible()

    take_next_case(desk)
    expect(desk.get_by_text("Its words may name cards")).to_be_visible()
    club.call("make_due", 1)
    expect(watcher.locator("live-board[data-settled]")).to_be_visible()
    desk.reload()
    expect(desk.get_by_text("I am just quick.")).to_be_visible()
    expect(desk.get_by_text("Won in no time.")).to_be_visible()
    expect(desk.locator(".plot svg")).to_have_count(2)
    give_verdict(desk, "g", "Benefit of the doubt.")
    watcher.reload()
    expect(names(watcher)).to_have_text(["eve", "ada", "scout"])
    player.reload()
    expect(player.get_by_text("Your appeal succeeded.")).to_be_visible()
