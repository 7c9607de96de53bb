"""Every account page, notice and mail that a player can reach is in the site's own words."""

import re

import allauth
import pytest
from django.test import Client
from django.test.signals import template_rendered
from django.urls import URLResolver, get_resolver

from accounts.models import User
from tests.accounts.steps import (
    NEW_PASSWORD,
    ask_for_reset,
    change_addresses,
    code_of,
    link_in,
    page_log_in,
    page_sign_up,
    reset_link,
    reset_password,
)
from tests.support import PASSWORD

ADDRESS = "ada@example.org"
OTHER = "lovelace@example.org"
NEED_A_SECOND_FACTOR = (
    "/accounts/2fa/totp/deactivate/",
    "/accounts/2fa/recovery-codes/",
    "/accounts/2fa/recovery-codes/download/",
)


@pytest.fixture
def drawn():
    """The templates rendered so far."""
    templates = set()

    def note(template, **kwargs):
        templates.add(template)

    template_rendered.connect(note)
    yield templates
    template_rendered.disconnect(note)


def routes(resolver=None, prefix="/"):
    """Those that take no argument."""
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry, route)
        elif not re.search(r"[<^$(]", route):
            yield route


def is_allauths_and_has_words(template):
    is_allauths = template.origin.name.startswith(allauth.__path__[0])
    return is_allauths and re.search(r"{% (block)?trans", template.source)


def open_every_page(client, absent=()):
    for route in routes():
        if route.startswith("/accounts/"):
            page = client.get(route, follow=True)
            assert page.status_code == (404 if route in absent else 200), route
            text = page.getvalue().decode()
            assert not re.search(r">(New|Current) Password|[Ss]ign (in|out)\b", text), route


def test_no_stock_wording_is_reached(
    mailing, configure, dailies, drawn, client, mailoutbox, django_capture_on_commit_callbacks
):
    configure(SPIDER_EMAIL_VERIFICATION="on")
    open_every_page(client)
    page_sign_up("ada", client, email=ADDRESS)
    client.get(link := link_in(mailoutbox[-1].body))
    client.post(link)
    client.get(link)
    page_sign_up("bob", email=ADDRESS)
    for action, address in [("add", OTHER), ("primary", OTHER), ("remove", ADDRESS)]:
        change_addresses(client, action, address)
    client.post(link_in(mailoutbox[-1].body))
    change_addresses(client, "primary", OTHER)
    change_addresses(client, "remove", ADDRESS)
    open_every_page(client, absent=NEED_A_SECOND_FACTOR)

    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/accounts/2fa/totp/activate/", {"code": code_of(secret)})
    client.post("/accounts/2fa/recovery-codes/generate/")
    open_every_page(client)
    page_log_in("ada", client=(halfway := Client()))
    halfway.get("/accounts/2fa/authenticate/")
    client.post("/accounts/2fa/totp/deactivate/")

    passwords = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", passwords)
    ask_for_reset(OTHER)
    client.get(link := link_in(mailoutbox[-1].body), follow=True)
    reset_password(link)
    client.get(link)
    client.post("/accounts/logout/")

    stock = {each.name for each in drawn if is_allauths_and_has_words(each)}
    assert stock == set()
    assert {"mfa/messages/totp_deactivated.txt", "account/messages/password_changed.txt"} <= {
        each.name for each in drawn
    }
    assert User.objects.get(username="ada").email == OTHER


def test_a_reset_names_the_account_and_leads_to_the_log_in(make_user, client):
    link = reset_link(make_user("ada"))
    assert "Your username is <b><bdi>ada" in client.get(link, follow=True).text

    last_page = client.get(reset_password(link).url).text

    assert '<a class="button primary" href="/accounts/login/">Log in</a>' in last_page
    assert "This link no longer works" in client.get(link).text
