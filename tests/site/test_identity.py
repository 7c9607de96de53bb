"""The operator's name and contact show as text, and a wrong value is refused by name."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string
from django.utils.html import escape

from spider_site.settings import site
from tests.harness.site import Site
from tests.support import PASSWORD, enter, resign

NAME = 'Zoë\'s <b>"Club"</b> & \\'


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SPIDER_SITE_NAME", "Club\nBcc: ada@example.org"),
        ("SPIDER_SITE_NAME", "a" * 41),
        ("SPIDER_SITE_NAME", "Latin-1 \udce9"),
        ("SPIDER_CONTACT", "a" * 201),
        ("SPIDER_TIME_ZONE", "Europe"),
        ("SPIDER_TIME_ZONE", "+02:00"),
        ("SPIDER_TIME_ZONE", "localtime"),
        ("SPIDER_PRIVATE", "true"),
    ],
    ids=range(8),
)
def test_a_wrong_value_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=f"^{name} must"):
        runpy.run_path(site.__file__)


def test_the_name_is_text_on_pages_in_the_manifest_and_in_shared_results(ada, daily, settings):
    settings.SPIDER_SITE_NAME = NAME
    game = resign(ada, enter(ada, daily))
    paths = ("/standings/", f"/games/{game['id']}/", f"/games/{game['id']}/replay/")

    for page in [*(ada.get(path).text for path in paths), render_to_string("503.html")]:
        assert f" · {escape(NAME)}</title>" in page
        assert NAME not in page
    manifest = ada.get("/manifest.webmanifest").json()
    assert manifest["name"] == manifest["short_name"] == NAME
    assert ada.get(f"/api/v1/games/{game['id']}/share/").json()["text"].startswith(f"{NAME} 2030")


def test_the_name_is_in_mail_the_authenticator_and_the_admin(tmp_path):
    script = """
from allauth.account.adapter import get_adapter
from allauth.mfa.adapter import get_adapter as get_mfa_adapter
from django.contrib import admin
from spider_site import urls
mail = get_adapter().render_mail("account/email/password_reset_key", "ada@example.org", {})
print(mail.subject, mail.body, get_mfa_adapter().get_totp_issuer(), admin.site.site_header)
"""
    said = Site(tmp_path, SPIDER_SITE_NAME=NAME).shell(script)

    assert said.count(NAME) == 4


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("ada@example.org", '<a href="mailto:ada@example.org">'),
        ("See https://example.org/help", 'See <a href="https://example.org/help"'),
        ("Ada, in <room> 4", "Ada, in &lt;room&gt; 4"),
    ],
)
def test_the_contact_shows_where_a_player_is_sent_to_an_admin(guest, settings, contact, shown):
    settings.SPIDER_SIGNUP = "closed"
    paths = [f"/accounts/{p}/" for p in ("signup", "inactive", "password/reset", "confirm-email")]
    assert not [path for path in paths if "Contact" in guest.get(path).text]

    settings.SPIDER_CONTACT = contact

    assert [path for path in paths if shown in guest.get(path).text] == paths
    refused = guest.post("/api/v1/auth/signup/", {"username": "ada", "password": PASSWORD})
    assert refused.json()["detail"].endswith(f"Contact: {contact}")


@pytest.mark.parametrize(
    ("zone", "words"),
    [("UTC", "UTC"), ("Etc/GMT+5", "UTC-05:00"), ("America/New_York", "New York time")],
)
def test_pages_say_whose_midnight_it_is(guest, settings, zone, words):
    settings.SPIDER_TIME_ZONE = zone

    assert f"two hours after midnight {words}." in guest.get("/standings/").text
