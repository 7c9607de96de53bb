"""What a visitor or a script does, each with a fresh client unless given one."""

import re
import time

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, hotp_value
from django.test import Client
from rest_framework.test import APIClient

from accounts import outbox
from tests.support import PASSWORD

NEW_PASSWORD = "eight legs, eight suits"
SECRET = "SPIDER23" * 4


def api_sign_up(username, headers=None, **fields):
    body = {"username": username, "password": PASSWORD, **fields}
    return APIClient().post("/api/v1/auth/signup/", body, headers=headers)


def api_token(username, password=PASSWORD, headers=None):
    body = {"username": username, "password": password}
    return APIClient().post("/api/v1/auth/token/", body, headers=headers)


def page_sign_up(username, client=None, **fields):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return (client or Client()).post("/accounts/signup/", form)


def page_log_in(username, password=PASSWORD, client=None):
    return (client or Client()).post("/accounts/login/", {"login": username, "password": password})


def is_logged_in(client):
    return "_auth_user_id" in client.session


def use_token(token):
    headers = {"Authorization": f"Token {token}"}
    return APIClient().post("/api/v1/games/", {"suits": 1}, headers=headers)


def link_in(text):
    return re.search(r"https?://[^\s<]+/accounts/[^\s<]+", text)[0]


def reauthenticate(client):
    return client.post("/accounts/reauthenticate/", {"password": PASSWORD})


def reset_link(user):
    key = default_token_generator.make_token(user)
    return f"/accounts/password/reset/key/{user_pk_to_url_str(user)}-{key}/"


def reset_password(link):
    """Follows a reset link and, if it is good, chooses NEW_PASSWORD."""
    client = Client()
    form_url = client.get(link).get("Location", link)
    return client.post(form_url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def add_second_factor(user):
    TOTP.activate(user, SECRET)


def code_of(secret):
    """What an authenticator app shows now."""
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def change_addresses(client, action, address):
    """Presses a button under Settings, having given the password."""
    reauthenticate(client)
    return client.post("/accounts/email/", {f"action_{action}": "", "email": address}, follow=True)


def confirm(link):
    return Client().post(link, {"password": PASSWORD})


def send_mail_that_is_due():
    """The worker's turn."""
    while outbox.send_next():
        pass
