import re
from datetime import timedelta

import pytest

from accounts.follows import follow
from games.challenges.actions.boards import settle_due
from games.challenges.dailies import todays_dailies
from games.challenges.rankings import PAGE_SIZE
from games.standings.actions import add_up_next_daily
from tests.browser.pages.helpers import finish


@pytest.fixture
def settle(clock):
    def settle_and_reckon():
        clock.shift(timedelta(hours=15))
        settle_due()
        while add_up_next_daily():
            pass

    return settle_and_reckon


def names(api, query=""):
    return re.findall(r'href="/players/[^"]+"><bdi>(.*?)<', api.get(f"/standings/{query}").text)


def test_only_settled_dailies_count(guest, daily, settle):
    finish(daily, "ada")
    assert "Nobody has points here yet" in guest.get("/standings/").text
    settle()
    assert names(guest) == ["ada"]
    assert "10 Jun to 16 Jun 2030" in guest.get("/standings/").text


def test_each_filter_chooses_its_table(ada, bob, dailies, settle):
    finish(dailies[0], "cy", runs=5, pure=False)
    finish(dailies[0], bob.user, runs=4)
    finish(dailies[0], ada.user, runs=3)
    finish(dailies[1], "di")
    follow(ada.user, bob.user)
    settle()
    assert names(ada) == names(ada, "?period=all") == ["cy", "bob", "ada", "di"]
    assert names(ada, "?suits=1") == ["cy", "bob", "ada"]
    assert names(ada, "?suits=1&board=pure") == names(ada, "?following=true") == ["bob", "ada"]
    assert names(ada, "?suits=2&period=month") == ["di"]


def test_earlier_periods_go_back_as_far_as_the_dailies(guest, daily, settle, clock):
    finish(daily, "ada")
    settle()
    clock.shift(timedelta(days=3))
    html = guest.get("/standings/").text
    assert (names(guest), "Later week" in html) == ([], False)
    [earlier] = re.findall(r'href="([^"]+)" aria-label="Earlier week"', html)
    html = guest.get(f"/standings/{earlier}").text
    assert names(guest, earlier) == ["ada"]
    assert ("Earlier week" in html, "Later week" in html) == (False, True)


def test_my_row_is_on_every_page_in_a_fixed_number_of_queries(
    ada, dailies, settle, django_assert_max_num_queries
):
    finish(dailies[1], ada.user)
    for index in range(PAGE_SIZE + 2):
        finish(dailies[0], f"rival{index}", runs=1)
    finish(dailies[0], ada.user)
    settle()
    todays_dailies()  # as the worker does, after which the date costs no query
    for query, rows in (("?suits=2", 1), ("", 5 + 3), ("?page=1", PAGE_SIZE + 1), ("?page=2", 3)):
        with django_assert_max_num_queries(21):
            shown = names(ada, query)
        assert (len(shown), shown[-1]) == (rows, "ada")
    assert "45 more players" in ada.get("/standings/").text
    assert names(ada, "?page=3") == names(ada, "?page=2")


@pytest.mark.parametrize("query", ["suits=3", "period=day", "date=0001-01-01", "page=x"])
def test_a_bad_query_is_named(guest, query):
    response = guest.get(f"/standings/?{query}")
    assert response.status_code == 400
    assert f"a bad “{query.partition('=')[0]}”" in response.text


def test_following_needs_a_log_in(guest):
    assert "/accounts/login/" in guest.get("/standings/?following=true").url
