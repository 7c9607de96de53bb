"""What a visitor or a script does, each with a fresh client unless given one."""

import re

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from rest_framework.test import APIClient

from tests.support import PASSWORD

NEW_PASSWORD = "eight legs, eight suits"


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


def reset_password(link):
    """Follows a reset link and, if it is good, chooses NEW_PASSWORD."""
    client = Client()
    form_url = client.get(link).get("Location", link)
    return client.post(form_url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def add_second_factor(user):
    TOTP.activate(user, generate_totp_secret())
