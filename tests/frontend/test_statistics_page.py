from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from frontend.templatetags.results import duration
from frontend.templatetags.times import countdown
from frontend.views.profile import GAMES_PER_PAGE
from games.ladder.actions.starting import annul_ladder_games
from tests.ladder import support as ladder
from tests.support import enter, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def test_a_stranger_is_invited_to_play(guest, bob):
    play(bob, start_practice(bob), ["deal"])
    text = words(guest.get("/statistics/"))
    assert "Play a game" in text
    assert "Sign up to keep them" not in text
    assert "Recent games" not in text


def test_a_guests_results_add_up(guest):
    won = play(guest, start_practice(guest, seed=WIN_SEED), WIN_LINE)
    unfinished = play(guest, start_practice(guest, suits=2), ["deal"])
    resign(guest, start_practice(guest, suits=2))
    response = guest.get("/statistics/")
    assert f"Won 1 of 1 game Games won 100% Best score {won['score']:,}" in words(response)
    assert "Two suits Won 0 of 1 game" in words(response)
    assert "Sign up to keep them" in words(response)
    assert "50%" not in words(response)
    assert f'href="/games/{won["id"]}/replay/"' in response.text
    assert f'href="/games/{unfinished["id"]}/"' in response.text


def test_an_overdue_game_cannot_be_resumed(ada, daily, clock):
    enter(ada, daily)
    assert "Continue" in words(ada.get("/players/ada/"))
    clock.shift(timedelta(days=1))
    text = words(ada.get("/players/ada/"))
    assert "time ran out" in text
    assert "Continue" not in text
    assert "only for this browser" not in text


def test_a_rated_game_that_a_restore_ended_was_cut_short(ada):
    ladder.start(ada)
    annul_ladder_games()
    text = words(ada.get("/players/ada/"))
    assert "Rated game · One suit" in text
    assert "cut short, and not rated" in text
    assert "time ran out" not in text


def test_older_games_are_on_later_pages_at_either_address(ada):
    oldest, *_ = [resign(ada, start_practice(ada)) for _ in range(GAMES_PER_PAGE + 1)]
    assert oldest["id"] not in ada.get("/players/ada/?page=junk").text
    assert oldest["id"] in ada.get("/statistics/?page=2", follow=True).text


@pytest.mark.parametrize(("seconds", "text"), [(0, "0:00"), (247, "4:07"), (3847, "1:04:07")])
def test_durations(seconds, text):
    assert duration(seconds) == text


@pytest.mark.parametrize(
    ("minutes", "text"),
    [(0.1, "1 min"), (570, "9 h 30 min"), (719.5, "12 h 0 min"), (3130, "2 d 4 h")],
)
def test_countdowns(minutes, text):
    assert strip_tags(countdown(timezone.now() + timedelta(minutes=minutes))) == text
