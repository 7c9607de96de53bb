from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from frontend.templatetags.results import duration, time_left
from frontend.views.profile import GAMES_PER_PAGE
from tests.support import enter, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def test_a_stranger_is_invited_to_play(guest, bob):
    play(bob, start_practice(bob), ["deal"])
    text = words(guest.get("/statistics/"))
    assert "Your first card is waiting" in text
    assert "Your games follow you when you sign up" in text
    assert "Recent games" not in text


def test_a_guests_results_add_up(guest):
    won = play(guest, start_practice(guest, seed=WIN_SEED), WIN_LINE)
    unfinished = play(guest, start_practice(guest, suits=2), ["deal"])
    resign(guest, start_practice(guest, suits=2))
    response = guest.get("/statistics/")
    assert f"One suit 100% won 1 of 1 Best score {won['score']:,}" in words(response)
    assert "Two suits 0% won 0 of 1 No win yet" in words(response)
    assert "50%" not in words(response)
    assert f'href="/games/{won["id"]}/replay/"' in response.text
    assert f'href="/games/{unfinished["id"]}/"' in response.text


def test_an_overdue_game_cannot_be_resumed(ada, daily, clock):
    enter(ada, daily)
    assert "Resume" in words(ada.get("/players/ada/"))
    clock.shift(timedelta(days=1))
    text = words(ada.get("/players/ada/"))
    assert "time ran out" in text
    assert "Resume" not in text
    assert "as a guest" not in text


def test_older_games_are_on_later_pages_at_either_address(ada):
    oldest, *_ = [resign(ada, start_practice(ada)) for _ in range(GAMES_PER_PAGE + 1)]
    assert oldest["id"] not in ada.get("/players/ada/?page=junk").text
    assert oldest["id"] in ada.get("/statistics/?page=2", follow=True).text


@pytest.mark.parametrize(("seconds", "text"), [(0, "0:00"), (247, "4:07"), (3847, "1:04:07")])
def test_durations(seconds, text):
    assert duration(seconds) == text


@pytest.mark.parametrize(
    ("minutes", "text"), [(0.1, "1 min"), (570, "9 h 30 min"), (719.5, "12 h"), (3130, "2 d 4 h")]
)
def test_countdowns(minutes, text):
    now = timezone.now()
    assert time_left(now + timedelta(minutes=minutes), now) == text
