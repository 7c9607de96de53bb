from datetime import timedelta

import pytest

from frontend.views.friends import CHALLENGES_PER_PAGE
from games.challenges.actions import hosting
from games.challenges.models import Challenge
from games.challenges.spares import FRIEND_POOLS, SparePool
from games.engine import Rules
from tests.leagues.test_pages import words
from tests.stock import stock
from tests.support import enter, play, resign

TERMS = {"rules": "classic", "suits": 1, "hours": 3}


def submit(api, address, **data):
    return api.post(address, data, format="multipart", follow=True)


def host(api, pool=FRIEND_POOLS[0]):
    stock([pool])
    return hosting.host_challenge(api.user, pool.rules, pool.suits, hours=3)


def page_of(challenge):
    return f"/challenges/{challenge.public_id}/"


def test_the_form_makes_an_unlisted_challenge_with_a_link_to_send(ada):
    stock(FRIEND_POOLS[:3])
    html = submit(ada, "/friends/", **{**TERMS, "suits": 2}).text
    challenge = Challenge.objects.get()
    assert (challenge.suits, challenge.closes_at - challenge.opens_at) == (2, timedelta(hours=3))
    assert f">http://testserver{page_of(challenge)}<" in html
    assert 'content="noindex"' in html


@pytest.mark.parametrize("hours", ["", "0", "169", "1.5", "soon"])
def test_a_bad_duration_is_named(ada, hours):
    response = submit(ada, "/friends/", **{**TERMS, "hours": hours})
    assert response.status_code == 400
    assert "hours from 1 to 168" in response.text


def test_a_visitor_is_asked_to_log_in(guest):
    assert "Sign up to challenge a friend" in guest.get("/friends/").text
    lapsed = submit(guest, "/friends/", **TERMS)
    assert "You had been logged out" in lapsed.text
    assert lapsed.context["redirect_field_value"] == "/friends/?rules=classic&suits=1&hours=3"


def test_with_no_deal_in_stock_the_terms_are_kept_for_a_retry(ada):
    response = submit(ada, "/friends/", **TERMS)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "cards are not ready yet" in response.text
    assert 'value="3" required checked' in response.text
    assert '"fold" open' in response.text
    assert '"fold" open' not in ada.get("/friends/").text


def test_the_limit_says_how_long_to_wait(ada, clock, settings, monkeypatch):
    settings.SPIDER_RATE_LIMITS = True
    monkeypatch.setattr(hosting, "PER_PLAYER_PER_DAY", 1)
    host(ada)
    clock.shift(timedelta(hours=22, seconds=30))
    response = submit(ada, "/friends/", **TERMS)
    assert response.status_code == 429
    assert "Try again in 2\N{NO-BREAK SPACE}hours" in response.text


def test_my_challenges_are_paged_in_a_fixed_number_of_queries(ada, bob, django_assert_num_queries):
    for made in (1, CHALLENGES_PER_PAGE):
        for _ in range(made):
            resign(ada, enter(ada, host(bob)))
        with django_assert_num_queries(10):
            html = ada.get("/friends/").text
    assert html.count('class="row-link"') == CHALLENGES_PER_PAGE
    assert "?page=2" in html
    assert ada.get("/friends/?page=2").text.count('class="row-link"') == 1
    assert [ada.get(f"/friends/?page={n}").context["page"].number for n in (3, "x")] == [2, 1]


def test_the_list_gives_my_rank_and_the_leader(ada, bob, make_api):
    challenge, cleo = host(ada), make_api("cleo")
    resign(bob, play(bob, enter(bob, challenge), ["d1c"]))
    assert "bob is first." in words(ada.get("/friends/"))
    for api in (cleo, ada):
        resign(api, enter(api, challenge))
    assert "You are 3rd of 3 so far. bob is first." in words(ada.get("/friends/"))
    assert "You are 1st of 3 so far. Players you follow" in words(bob.get("/friends/"))


def test_friend_games_are_tallied_for_their_player_alone(ada, bob):
    resign(ada, enter(ada, host(bob)))
    assert "Only you see these" in words(ada.get("/players/ada/"))
    assert "One suit" not in words(bob.get("/players/ada/"))


def test_everyone_who_calls_a_rematch_reaches_the_same_one(ada, bob):
    challenge = host(ada)
    address = f"{page_of(challenge)}rematch/"
    assert "Only those who made or played" in submit(bob, address).text
    resign(bob, enter(bob, challenge))
    html = submit(bob, address).text
    assert "cards are not ready yet" in html
    assert address in html

    stock(FRIEND_POOLS[:1])
    [(rematch, _)] = submit(bob, address).redirect_chain
    assert rematch != page_of(challenge)
    assert f'"{rematch}">Go to the rematch' in ada.get(page_of(challenge)).text
    second = submit(ada, address)
    assert second.redirect_chain[0][0] == rematch
    assert "already been called" in second.text


def test_a_rival_finds_a_rematch_under_friends_and_can_call_one_that_they_missed(ada, bob, clock):
    challenge = host(ada)
    stock(FRIEND_POOLS[:1], count=3)
    for api in (ada, bob):
        resign(api, enter(api, challenge))
    address = f"{page_of(challenge)}rematch/"
    for _ in range(2):
        [(missed, _)] = submit(ada, address).redirect_chain
        assert missed in bob.get("/friends/").text
        assert "from ada · Rematch" in words(bob.get("/friends/"))
        clock.shift(timedelta(hours=4))
        assert missed not in bob.get("/friends/").text

    assert address in bob.get(page_of(challenge)).text
    [(called, _)] = submit(bob, address).redirect_chain
    assert Challenge.objects.get(public_id=called.split("/")[2]).is_open
    assert called in ada.get("/friends/").text


def test_pages_name_the_host_and_the_rules_and_no_date(ada, bob, dailies, clock):
    challenge = host(ada, SparePool(Rules.BICYCLE, 1, for_dailies=False))
    pages = [bob.get(page_of(challenge)).text, bob.get(f"{page_of(challenge)}play/").text]
    game = enter(bob, challenge)
    assert "Challenge · One suit, Bicycle" in bob.get(f"/games/{game['id']}/").text
    clock.shift(timedelta(hours=4))
    assert "One suit, Bicycle" in bob.get("/").text
    for html in [*pages, bob.get("/friends/").text]:
        assert "One suit, Bicycle" in html
        assert "A challenge from ada" in html
    assert not any("June" in html for html in pages)

    too_late = submit(ada, f"{page_of(challenge)}play/")
    assert too_late.redirect_chain[0][0] == page_of(challenge)
    assert "This challenge has closed" in too_late.text
