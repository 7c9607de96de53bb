"""On a private site, a league's link is the way in. It must not stay one for whoever has gone."""

from datetime import datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Invite, User
from games.leagues.actions import membership
from tests.accounts.steps import api_sign_up
from tests.harness.site import Site
from tests.leagues.support import at, join, start
from tests.support import error_of

REFUSED = (403, "invite_invalid")


@pytest.fixture
def boss(make_api, settings, dailies):
    settings.SPIDER_PRIVATE, settings.SPIDER_SIGNUP = True, "invite"
    return make_api("boss", is_staff=True, is_superuser=True)


@pytest.fixture
def league(boss, bob):
    league = start(boss)
    join(bob, league)
    return league


def statuses(league):
    return [Client().get(league[key]).status_code for key in ("link", "feed")]


@pytest.mark.parametrize(("given", "signup"), [("", "invite"), ("open", "open")])
def test_sign_up_is_by_invite_unless_the_operator_says_otherwise(tmp_path, given, signup):
    code = "from django.conf import settings; print(settings.SPIDER_SIGNUP)"
    variables = {"SPIDER_PRIVATE": "on", "SPIDER_SIGNUP": given}

    shown = Site(tmp_path, **variables).shell(code)

    assert shown.strip() == signup


def test_removing_a_member_ends_the_link_and_the_feed_and_gives_the_owner_new_ones(league, boss):
    browser = Client()
    browser.get(league["link"])

    renewed = boss.post(at(league, "remove/"), {"username": "bob"}).json()

    assert (statuses(league), statuses(renewed)) == ([404, 404], [200, 200])
    assert error_of(api_sign_up("bob2", invite=league["invite"])) == REFUSED
    assert "Sign-up is closed" in browser.get("/accounts/signup/").text
    assert api_sign_up("cy", invite=renewed["invite"]).status_code == 201


def test_so_does_switching_a_member_off_but_only_once(league, boss, bob):
    bob.user.is_active = False
    bob.user.save()
    renewed = boss.get(at(league)).json()
    bob.user.save()

    assert (statuses(league), statuses(renewed)) == ([404, 404], [200, 200])
    assert "gave this league a new link" in boss.get(f"/leagues/{league['id']}/").text


def test_a_link_makes_accounts_for_a_week_and_its_owner_can_see_that(league, boss, ada, clock):
    manage = f"/leagues/{league['id']}/manage/"
    assert "make an account until 22 June 2030 at 12:00 UTC." in boss.get(manage).text
    left = datetime.fromisoformat(league["signup_until"]) - timezone.now()
    clock.shift(left - timedelta(minutes=1))
    assert api_sign_up("cy", invite=league["invite"]).status_code == 201

    clock.shift(timedelta(minutes=1))

    assert error_of(api_sign_up("dee", invite=league["invite"])) == REFUSED
    assert "too old to make an account" in Client().get(league["link"]).text
    assert "stopped making accounts on 22 June 2030" in boss.get(manage).text
    assert join(ada, league).json()["signup_until"] is None
    renewed = boss.post(at(league, "renew-invite/")).json()
    assert api_sign_up("dee", invite=renewed["invite"]).status_code == 201


def test_switching_off_also_ends_the_invite_that_they_came_by_and_a_link_that_they_left(league):
    invite = Invite.objects.create(max_uses=20).code
    api_sign_up("cy", invite=invite)
    cy = User.objects.get(username="cy")
    membership.leave(membership.join(cy, league["invite"])[0], cy)

    cy.is_active = False
    cy.save()

    for code in (invite, league["invite"]):
        assert error_of(api_sign_up("cy2", invite=code)) == REFUSED
