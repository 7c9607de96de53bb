"""The link that makes a new site's first admin."""

import pytest
from django.db import connection
from django.test import Client

from accounts.first_admin import code_to_show
from accounts.models import User
from tests.accounts.steps import is_logged_in
from tests.support import PASSWORD, at_once


def link(code=None):
    return f"/accounts/first-admin/{code or code_to_show()}/"


def fill_in(client, address, username, **fields):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post(address, form)


def test_it_makes_one_admin_on_a_closed_site_and_leads_to_a_league(client, configure, settings):
    configure(SPIDER_SIGNUP="closed", SPIDER_EMAIL_VERIFICATION="on")
    settings.SPIDER_PRIVATE = True
    address = link()
    assert (client.get(address).status_code, link()) == (200, address)

    assert fill_in(client, address, "admin").url == "/leagues/"

    admin = User.objects.get()
    assert (admin.is_superuser, admin.is_staff, is_logged_in(client)) == (True, True, True)
    assert fill_in(Client(), address, "mallory").status_code == 404
    assert code_to_show() == ""


def test_it_does_not_come_back_when_the_admin_steps_down(client):
    address = link()
    fill_in(client, address, "ada")
    User.objects.update(is_superuser=False)

    assert client.get(address).status_code == 404
    assert client.get(link()).status_code == 200


def test_it_ends_with_an_admin_made_in_any_other_way(client, make_user):
    address = link()
    make_user("root", is_superuser=True)

    assert fill_in(client, address, "mallory").status_code == 404


def test_no_other_code_works_even_before_one_is_shown(client):
    for _ in range(2):
        assert {client.get(link(code)).status_code for code in ("None", "é")} == {404}
        link()


def test_a_mistake_in_the_form_does_not_use_it_up(client, make_user):
    make_user("ada")
    address = link()

    assert "taken" in fill_in(client, address, "ADA").text
    assert "too easy to guess" in fill_in(client, address, "bob", password1="password").text
    assert fill_in(client, address, "bob").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_many_at_once_only_one_becomes_the_admin():
    address = link()

    def try_as(name):
        try:
            fill_in(Client(), address, name)
        finally:
            connection.close()

    at_once(try_as, ["ada", "bob", "cy", "dee"])

    assert User.objects.count() == 1
