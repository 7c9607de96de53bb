from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from frontend.templatetags.results import duration
from frontend.views.statistics import GAMES_PER_PAGE
from tests.support import enter, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def test_a_stranger_is_invited_to_play(guest, bob):
    play(bob, start_practice(bob), ["deal"])
    text = words(guest.get("/statistics/"))
    assert "Nothing on the scorecard yet" in text
    assert "Your games follow you when you sign up" in text
    assert "Recent games" not in text


def test_a_guests_results_add_up(guest):
    won = play(guest, start_practice(guest, seed=WIN_SEED), WIN_LINE)
    unfinished = play(guest, start_practice(guest, suits=2), ["deal"])
    response = guest.get("/statistics/")
    assert f"Games 2 Win 1 Win rate 50% Best score {won['score']:,}" in words(response)
    assert "Two suits Classic rules 0% won 0 of 1 Best score \N{EN DASH}" in words(response)
    assert f'href="/games/{won["id"]}/replay/"' in response.text
    assert f'href="/games/{unfinished["id"]}/"' in response.text


def test_an_overdue_game_cannot_be_resumed(ada, daily, clock):
    enter(ada, daily)
    assert "Resume" in words(ada.get("/statistics/"))
    clock.shift(timedelta(days=1))
    text = words(ada.get("/statistics/"))
    assert "Time ran out" in text
    assert "Resume" not in text
    assert "as a guest" not in text


def test_older_games_are_on_later_pages(ada, django_assert_max_num_queries):
    oldest, *_ = [resign(ada, start_practice(ada)) for _ in range(GAMES_PER_PAGE + 1)]
    with django_assert_max_num_queries(6):
        assert oldest["id"] not in ada.get("/statistics/?page=junk").text
    assert oldest["id"] in ada.get("/statistics/?page=2").text


@pytest.mark.parametrize(("seconds", "text"), [(0, "0:00"), (247, "4:07"), (3847, "1:04:07")])
def test_durations(seconds, text):
    assert duration(seconds) == text
