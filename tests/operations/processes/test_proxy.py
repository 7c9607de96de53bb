"""Behind a real Caddy that is set up wrongly, the page and the log say what to change."""

import re
import shutil
import ssl
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
import trustme

from tests.harness.processes import answers, running
from tests.harness.skipping import need
from tests.services import free_port
from tests.support import PASSWORD

OPTIONS = "{\n admin off\n auto_https off\n default_bind 127.0.0.1\n}\n"
# What each proxy does besides passing requests on. The first is as nginx does unless told.
FAULTS = {
    "own host": "header_up Host {upstream_hostport}",
    "inner host": "header_up Host web.internal",
    "no scheme": "header_up -X-Forwarded-Proto",
    "no headers": "header_up -X-Forwarded-Proto\n header_up -X-Forwarded-For",
    "plain scheme": "header_up X-Forwarded-Proto http",
    "no referrer": "header_down Referrer-Policy no-referrer",
    "no port": "header_up Host {host}",
    "sound": "",
}
ADD_ADMIN = f"""
from accounts.models import User
User.objects.create_superuser("root", password={PASSWORD!r})
"""


@contextmanager
def behind(faults, folder, new_site, public_url):
    """`public_url` is given the proxies' addresses, by fault."""
    caddy, authority = need(shutil.which("caddy"), "Caddy"), trustme.CA()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "pem")
    addresses = {fault: f"https://localhost:{free_port()}" for fault in faults}
    site = new_site(folder / "data", SPIDER_PUBLIC_URL=public_url(addresses))
    site.shell(ADD_ADMIN)
    tls = ssl.create_default_context()
    authority.configure_trust(tls)
    with (
        site.serving(),
        httpx.Client(verify=tls, trust_env=False, timeout=30) as http,
    ):
        blocks = (
            f"{address} {{\n tls pem pem\n reverse_proxy {site.address} {{\n"
            f" {FAULTS[fault]}\n }}\n}}\n"
            for fault, address in addresses.items()
        )
        (folder / "Caddyfile").write_text(OPTIONS + "".join(blocks))
        with running(
            [caddy, "run"],
            folder / "caddy.log",
            lambda: answers(http, f"{[*addresses.values()][-1]}/livez"),
            cwd=folder,
            env={"HOME": str(folder)},
        ):
            yield SimpleNamespace(http=http, direct=site.http, at=addresses, log=site.log)


@pytest.fixture(scope="module")
def proxies(migrated_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxies")
    with behind(FAULTS, folder, migrated_site, lambda at: at["sound"]) as proxies:
        yield proxies


def log_in(proxies, fault, origin=None):
    address = f"{proxies.at[fault]}/accounts/login/"
    proxies.http.cookies.clear()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', proxies.http.get(address).text)
    form = {"login": "root", "password": PASSWORD, "csrfmiddlewaretoken": token[1]}
    return proxies.http.post(address, data=form, headers={"Origin": origin or proxies.at[fault]})


def follow(proxies, fault):
    """As a browser would if the public address led to this proxy."""
    for _ in range(10):
        answer = proxies.http.get(f"{proxies.at[fault]}/how-to-play/?by={fault}")
        if not answer.is_redirect:
            break
    return answer


def assert_told(proxies, answer, *words):
    assert answer.status_code in (400, 403)
    for each in words:
        assert each in answer.text
        assert each in proxies.log.read_text()


def test_a_sound_proxy_logs_a_player_in_and_binds_no_other_site_to_https(proxies):
    answer = log_in(proxies, "sound")

    assert answer.is_redirect
    assert answer.headers["Strict-Transport-Security"] == "max-age=31536000"


def test_with_no_public_url(migrated_site, tmp_path):
    with behind(["own host"], tmp_path, migrated_site, lambda at: "") as proxies:
        answer = log_in(proxies, "own host")
        by_name = proxies.direct.get("/", headers={"Host": "cards.example.org"})

        assert_told(proxies, answer, proxies.at["own host"], "SPIDER_PUBLIC_URL is not set")
        assert_told(proxies, by_name, "cards.example.org", "set SPIDER_PUBLIC_URL")
        assert "ALLOWED_HOSTS" not in proxies.log.read_text()


def test_on_another_port(proxies):
    came, expected = proxies.at["no port"], proxies.at["sound"]
    by_script = proxies.http.post(f"{came}/api/v1/games/", json={}, headers={"Origin": came})

    assert_told(proxies, log_in(proxies, "no port"), came, expected, "set SPIDER_PUBLIC_URL")
    assert_told(proxies, by_script, came, expected)


@pytest.mark.parametrize(
    ("fault", "came", "change"),
    [
        ("no scheme", "no X-Forwarded-Proto", "send X-Forwarded-Proto: https"),
        ("no headers", "no X-Forwarded-Proto", "send X-Forwarded-Proto: https"),
        ("plain scheme", "came with X-Forwarded-Proto: ", "send X-Forwarded-Proto: https"),
        ("inner host", "web.internal", "Host header"),
    ],
)
def test_no_page_redirects_for_ever(proxies, fault, came, change):
    assert_told(proxies, follow(proxies, fault), came, proxies.at["sound"], change)


def test_a_second_host_name_leads_to_the_same_page_at_the_right_one(proxies):
    headers = {"Host": "www.example.org", "X-Forwarded-Proto": "https"}
    answer = proxies.direct.get("/standings/?suits=2", headers=headers)

    assert answer.headers["Location"] == f"{proxies.at['sound']}/standings/?suits=2"
    assert proxies.direct.get("/livez", headers={"Host": "web:8000"}).status_code == 200
    assert "ALLOWED_HOSTS" not in proxies.log.read_text()


def test_under_no_referrer_a_browser_logs_in_and_any_other_client_is_told(proxies, browser):
    page = browser.new_page(ignore_https_errors=True)
    page.goto(f"{proxies.at['no referrer']}/accounts/login/?next=/how-to-play/")
    page.get_by_label("Username").fill("root")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_response(lambda response: response.request.method == "POST") as sent:
        page.get_by_role("button", name="Log in").click()

    assert sent.value.status == 302
    assert_told(proxies, log_in(proxies, "no referrer", "null"), "Referrer-Policy: no-referrer")
