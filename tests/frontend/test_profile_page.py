from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import follows
from accounts.models import User
from frontend.figures.calendar import past_year
from frontend.views.following import PLAYERS_PER_PAGE
from games.challenges.actions.boards import settle_due
from games.challenges.dailies import todays_dailies
from games.standings.actions import add_up_next_daily
from tests.frontend.test_statistics_page import words
from tests.support import enter, play, resign, start_practice
from tests.vectors import WIN_LINE


def next_day(clock):
    clock.shift(timedelta(days=1))
    settle_due()
    while add_up_next_daily():
        pass


def queries(api, address):
    with CaptureQueriesContext(connection) as captured:
        assert api.get(address).status_code == 200
    return len(captured)


def test_a_new_players_page_has_only_their_account_and_a_first_game(ada, guest, make_api):
    page = ada.get("/players/ada/")
    assert "Settings Log out Your games will be listed here. Play a game" in words(page)
    assert "<h2" not in page.text
    assert "Log out Admin" in words(make_api("grace", is_staff=True).get("/players/grace/"))
    text = words(guest.get("/players/ADA/"))
    assert "no results to show yet" in text
    assert "Log out" not in text
    assert "Log in to follow" in text


@pytest.mark.parametrize("name", ["nobody", "a%00b"])
def test_an_unknown_player(guest, name):
    assert guest.get(f"/players/{name}/").status_code == 404


def test_streaks_calendar_and_chart(ada, guest, daily, clock):
    won = play(ada, enter(ada, daily), WIN_LINE)
    resign(ada, start_practice(ada, suits=4))
    next_day(clock)
    next_day(clock)
    resign(ada, enter(ada, todays_dailies()[0]))
    response = guest.get("/players/ada/")
    text = words(response)
    assert "Streak: 2 days. A streak counts" in text
    assert "June 2030: played on 15, 17; won on 15" in response.text
    assert "May 2030" not in response.text
    assert 'class="plot-wins" d="M71.4 17.8h.01"' in response.text
    assert 'class="plot-losses" d="M100.0 100.0h.01"' in response.text
    assert response.text.count('class="plot"') == 1
    assert "One suit Won 1 of 2 games Games won 50%" in text
    score = f"{won['score']:,}"
    assert f"Best score {score} Average winning score {score}" in text
    assert "Free play Four suits Won 0 of 1 game" in text
    assert "1st of 1" in text
    assert text.index("Daily · One suit") < text.index("Results") < text.index("Streak")


def test_the_calendar_spans_new_year_and_a_leap_day():
    long_ago = SimpleNamespace(date=date(2027, 2, 27), won=False)
    months = past_year([long_ago], date(2028, 2, 28))
    assert (months[0].first, months[-1].first) == (date(2027, 3, 1), date(2028, 2, 1))
    assert [day.mark for day in months[-1].days[27:]] == ["missed", "future"]


def test_others_get_a_replay_only_once_it_is_public(ada, bob, dailies, clock):
    ended = resign(ada, enter(ada, dailies[0]))
    unfinished = enter(ada, dailies[1])
    practice = resign(ada, start_practice(ada))
    ids = [game["id"] for game in (ended, unfinished, practice)]
    assert [game for game in ids if game in ada.get("/players/ada/").text] == ids
    page = bob.get("/players/ada/").text
    assert [game for game in ids if game in page] == []
    assert page.count("watch it after the daily ends") == 1

    next_day(clock)
    page = bob.get("/players/ada/").text
    assert f"/games/{ended['id']}/replay/" in page
    assert practice["id"] not in page


def test_more_games_take_no_more_queries(ada, bob, daily, clock):
    resign(ada, enter(ada, daily))
    visits = [(ada, "/players/ada/"), (bob, "/players/ada/")]
    few = [queries(*visit) for visit in visits]
    for _ in range(3):
        next_day(clock)
        for challenge in todays_dailies():
            resign(ada, enter(ada, challenge))
        resign(ada, start_practice(ada))
    assert [queries(*visit) for visit in visits] == few
    assert "Page 2 of 2" in words(ada.get("/players/ada/?page=2"))


def test_following_and_unfollowing(ada, bob):
    assert "You follow nobody yet" in words(ada.get("/following/"))
    assert "You follow this player" in words(ada.post("/players/bob/follow/", follow=True))
    assert 'href="/players/bob/"' in ada.get("/following/").text
    assert "You follow this player" not in words(ada.post("/players/bob/unfollow/", follow=True))
    assert not ada.user.follows.exists()


def test_follows_that_are_refused(ada, bob, guest):
    assert "cannot follow yourself" in words(ada.post("/players/ada/follow/", follow=True))
    assert ada.get("/players/bob/follow/").status_code == 405
    assert guest.post("/players/bob/follow/").url.startswith("/accounts/login/")
    assert guest.get("/following/").url == "/accounts/login/?next=/following/"
    assert not ada.user.follows.exists()


def test_the_followed_are_paged_in_a_fixed_number_of_queries(ada, bob):
    follows.follow(ada.user, bob.user)
    few = queries(ada, "/following/")
    for number in range(PLAYERS_PER_PAGE):
        follows.follow(ada.user, User.objects.create_user(f"rival{number:02}"))
    assert queries(ada, "/following/") == few
    last = f"/players/rival{PLAYERS_PER_PAGE - 1}/"
    assert last not in ada.get("/following/").text
    assert last in ada.get("/following/?page=2").text
    response = ada.post(f"{last}unfollow/", {"page": 2}, format="multipart", follow=True)
    assert f"{PLAYERS_PER_PAGE} players" in words(response)
