"""What a player typed arrives or they are told, and a page says what has happened."""

from datetime import timedelta
from html import unescape
from re import search

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from games.challenges.actions import hosting
from games.challenges.actions.boards import settle_due
from games.challenges.divisions import Division
from games.challenges.models import Entry
from games.leagues.actions import managing, membership
from games.play.errors import MAX_ACTIONS
from games.play.models import Game
from tests.accounts.steps import NEW_PASSWORD, link_in, send_mail_that_is_due
from tests.frontend.test_friend_pages import host, page_of, submit
from tests.support import PASSWORD, enter, play, resign, start_practice

SIGN_UP = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}


def href(response, label):
    return unescape(search(rf'href="([^"]*)"[^>]*>{label}', response.text)[1])


@pytest.fixture
def league(ada, bob, dailies):
    league = membership.start_league(ada.user, "Lunch", [1], "week")
    membership.join(bob.user, league.invite)
    return league


@pytest.fixture
def private(settings):
    settings.SPIDER_PRIVATE, settings.SPIDER_SIGNUP = True, "invite"


def test_signing_up_for_a_withdrawn_challenge_says_that_no_account_was_made(ada, guest):
    challenge = host(ada)
    hosting.withdraw(challenge, ada.user)
    address = f"{page_of(challenge)}play/"

    assert "No account was made" in submit(guest, address, **SIGN_UP).text
    assert "No account was made" not in guest.get(address, follow=True).text
    assert not User.objects.filter(username="zoe").exists()


def test_so_does_a_renewed_link_or_a_sign_up_that_has_closed(ada, guest, league, settings):
    renewed = managing.renew_invite(league, ada.user)
    assert "No account was made" in submit(guest, f"/leagues/join/{league.invite}/", **SIGN_UP).text

    settings.SPIDER_SIGNUP = "closed"
    for address in ("/ladder/1/play/", f"/leagues/join/{renewed.invite}/"):
        html = submit(guest, address, **SIGN_UP).text
        assert "No account was made" in html
        assert "not taking new players" in html


@pytest.mark.parametrize("is_private", [False, True])
def test_a_typed_name_outlasts_a_lapsed_log_in(ada, guest, league, settings, is_private):
    settings.SPIDER_PRIVATE = is_private
    forms = {
        "/leagues/": {"suits": [1, 4], "season": "month"},
        f"/leagues/{league.public_id}/manage/": {},
        "/friends/": {"suits": 2, "hours": 72},
        "/accounts/data/": {},
    }
    for address, choices in forms.items():
        log_in = submit(guest, address, name="Tea & çay", **choices)
        back = ada.get(log_in.context["redirect_field_value"])
        assert 'value="Tea &amp; çay"' in back.text, address
        assert "errorlist" not in back.text


def test_a_forgotten_password_still_leads_to_where_the_player_was_going(ada, settings, mailoutbox):
    settings.SPIDER_SENDS_MAIL = True
    EmailAddress.objects.create(user=ada.user, email="ada@example.com", verified=True)
    browser, log_in = Client(), "/accounts/login/?next=%2Fleagues%2F"
    asking = href(browser.get(log_in), "Forgot your password")
    asked = browser.post(asking, {"email": "ada@example.com"}, follow=True)
    assert href(asked, "Back to log-in") == log_in

    send_mail_that_is_due()
    phone = Client()
    form = phone.get(link_in(mailoutbox[0].body)).url
    done = phone.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}, follow=True)
    assert f'class="button primary" href="{log_in}"' in done.text

    elsewhere = browser.get("/accounts/login/?next=https://example.com/")
    assert href(elsewhere, "Forgot your password") == "/accounts/password/reset/"


def test_back_from_a_new_table_does_not_lead_to_it_again(guest, daily):
    for address in (f"{page_of(daily)}play/", "/ladder/1/play/"):
        [(table, _)] = submit(guest, address, **SIGN_UP).redirect_chain
        back = guest.get(address, follow=True)
        assert back.request["PATH_INFO"] != table
        assert href(back, "Continue") == table


def test_host_and_outsider_learn_that_a_challenges_link_gives_no_account(ada, guest, settings):
    address, warning = page_of(host(ada)), "The link does not give them one"
    assert warning not in ada.get(address).text

    settings.SPIDER_PRIVATE, settings.SPIDER_SIGNUP = True, "invite"

    assert warning in ada.get(address).text
    assert "You need an invite to join" in guest.get(address, follow=True).text


def test_an_owner_who_goes_learns_that_the_link_stops_making_accounts(league, ada, bob, private):
    User.objects.filter(pk=ada.user.pk).update(is_superuser=True)
    address, warning = f"/leagues/{league.public_id}/", "stop letting new players make an account"

    assert warning in ada.get(f"{address}leave/").text
    assert warning in ada.get(f"{address}members/bob/hand-over/").text
    assert warning not in bob.get(f"{address}leave/").text


def test_a_league_that_is_gone_says_what_is_known_of_why(league, ada, bob, daily):
    page = f"/leagues/{league.public_id}/"
    addresses = [page, f"{page}leave/", f"{page_of(daily)}?league={league.public_id}"]

    def all_say(api, words):
        return all(a.status_code == 404 and words in a.text for a in map(api.get, addresses))

    membership.leave(league, bob.user)
    assert all_say(bob, "It may have been closed")
    membership.join(bob.user, league.invite)
    bob.get(page)
    membership.leave(league, bob.user)
    assert all_say(bob, "You are no longer a member")
    membership.join(bob.user, league.invite)
    managing.remove(league, ada.user, "bob")
    assert all_say(bob, "has removed you")
    managing.close(league, ada.user)
    assert all_say(bob, "This league was closed")
    # She has not opened it since she logged in, and so learns no more than a stranger.
    assert all_say(ada, "It may have been closed")


def test_anothers_assisted_game_is_marked_before_it_is_watched(ada, bob, daily, clock):
    table = f"/games/{resign(ada, enter(ada, daily))['id']}/"
    Entry.objects.update(division=Division.ASSISTED)
    clock.shift(timedelta(days=1))
    settle_due()

    assert "more than 3 hints" in bob.get(table).text
    assert "More than three hints ·" in bob.get(f"{table}replay/").text


def test_a_copy_is_free_play_and_offers_no_play_past_the_last_move_allowed(ada):
    game = play(ada, start_practice(ada), ["deal"])
    copy = ada.post(f"/api/v1/games/{game['id']}/play-on/", {}).json()
    address = f"/games/{copy['id']}/replay/"
    html = ada.get(address).text
    assert "Free play" in html
    assert "data-ends-at" not in html
    Game.objects.filter(public_id=copy["id"]).update(seq=MAX_ACTIONS, inherited=MAX_ACTIONS)
    full = ada.get(address).text

    assert f'data-ends-at="{MAX_ACTIONS}"' in full
    assert "A game stops at 20,000 moves" in full


def test_a_bots_owner_is_led_to_the_boards_that_it_is_on(make_api, daily):
    bot = make_api("robot", bot=True)
    assert 'data-board="bots"' in bot.get(page_of(daily)).text
    assert bot.get("/ladder/").context["table"].bots

    overall = href(bot.get(page_of(daily)), "All games")
    assert 'data-board="overall"' in bot.get(overall).text
    assert not bot.get(href(bot.get("/ladder/"), "All games")).context["table"].bots
