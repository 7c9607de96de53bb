"""Rivals that have all passed validation before any of them is saved."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from accounts.models import Invite, Token, User
from tests.accounts.steps import NEW_PASSWORD, api_sign_up, api_token, page_sign_up
from tests.support import error_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def race(monkeypatch):
    def run(*requests):
        checked = Barrier(len(requests), timeout=20)
        check = User.check_name_is_free

        def check_then_wait(user):
            check(user)
            checked.wait()

        def send(request):
            try:
                return request()
            finally:
                connection.close()

        monkeypatch.setattr(User, "check_name_is_free", check_then_wait)
        with ThreadPoolExecutor(len(requests)) as pool:
            return sorted(pool.map(send, requests), key=lambda response: response.status_code)

    return run


def test_one_of_four_alike_names_wins_and_only_it_spends_the_invite(race, configure):
    configure(SPIDER_SIGNUP="invite")
    code = Invite.objects.create(max_uses=10).code
    names = ["alice", "alice", "Alice", "aIice"]

    won, *lost = race(*[lambda name=name: api_sign_up(name, invite=code) for name in names])

    assert won.status_code == 201
    assert [error_of(response) for response in lost] == [(400, "invalid")] * 3
    assert User.objects.count() == Invite.objects.get().uses == 1


def test_the_loser_on_the_page_is_told_the_name_is_taken(race):
    lost, won = race(lambda: page_sign_up("alice"), lambda: page_sign_up("ALICE"))

    assert won.status_code == 302
    assert "is taken" in lost.text


def test_an_invite_is_not_overspent_by_api(race, configure):
    configure(SPIDER_SIGNUP="invite")
    code = Invite.objects.create(max_uses=2).code

    responses = race(*[lambda name=name: api_sign_up(name, invite=code) for name in "abcd"])

    assert [response.status_code for response in responses] == [201, 201, 403, 403]
    assert User.objects.count() == 2


def test_an_invite_is_not_overspent_by_page(race, configure):
    configure(SPIDER_SIGNUP="invite")
    invite = Invite.objects.create()
    ada, bob = Client(), Client()
    ada.get(invite.path)
    bob.get(invite.path)

    responses = race(lambda: page_sign_up("ada", ada), lambda: page_sign_up("bob", bob))

    assert [response.status_code for response in responses] == [302, 403]
    assert User.objects.count() == 1


def test_a_log_in_overtaken_by_a_password_change_gets_no_token(make_user, monkeypatch):
    ada = make_user("ada")
    check = User.check_password

    def check_then_change(user, password):
        correct = check(user, password)
        ada.set_password(NEW_PASSWORD)
        ada.save()
        return correct

    monkeypatch.setattr(User, "check_password", check_then_change)

    assert error_of(api_token("ada")) == (401, "invalid_credentials")
    assert not Token.objects.exists()
