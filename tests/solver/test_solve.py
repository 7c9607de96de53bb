from dataclasses import replace
from random import Random

import pytest

from games.engine import SUIT_COUNTS, Command, Rules, Status
from games.solver import DEFAULT, Prospect, SolverResult, Style, solve
from tests.solver.helpers import AMPLE, drawn, opening, play, wander, wins


class EnoughError(Exception):
    pass


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_wins_from_the_opening_and_from_along_the_line(rules, suits):
    state = opening("a", suits, rules)
    line = solve(state, AMPLE, shorten=False).line
    assert wins(state, line)
    for kept in range(len(line) - 1, 0, -17):
        later = play(state, line[:kept])
        assert wins(later, solve(later, AMPLE, shorten=False).line)


def test_wins_after_careless_play():
    for seed in range(5):
        *_, state = wander(opening(str(seed), 1), Random(seed), 10)
        assert wins(state, solve(state, AMPLE, shorten=False).line)


def test_shortens_the_first_win():
    state = opening("a", 2)
    first, shortened = solve(state, AMPLE, shorten=False), solve(state, 0.5)
    assert wins(state, shortened.line)
    assert len(shortened.line) < len(first.line)


def test_a_small_ending_gets_its_shortest_line():
    state = drawn("KS QS JS TS 9S 8S 7S", "6S 5S 4S", "3S 2S AS")
    assert len(solve(state, AMPLE).line) == 2


def test_stops_once_no_line_can_be_shorter():
    def watch(progress):
        assert progress.seconds < AMPLE / 10

    state = drawn("KS", "QS", "JS", "TS", "9S", "8S", "7S", "6S", "5S", "4S 3S 2S AS")
    assert len(solve(state, AMPLE, on_progress=watch).line) == 9


def test_splits_runs_to_fill_the_gaps_before_a_deal():
    state = drawn(
        "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S",
        "KH QH JH TH",
        stock="AS 9H 8H 7H 6H 5H 4H 3H 2H AH",
    )
    line = solve(state, AMPLE, shorten=False).line
    assert wins(state, line)
    assert line.index(Command.DEAL) >= 8


def test_deals_onto_gaps_when_too_few_cards_are_left():
    state = drawn("KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
    assert wins(state, solve(state, AMPLE, shorten=False).line)


def test_the_short_last_deal():
    state = drawn("KS QS JS TS 9S 8S 7S 6S 5S", stock="4S 3S 2S AS")
    assert wins(state, solve(state, AMPLE, shorten=False).line)


def test_ended_games():
    state = opening("a", 1)
    won = play(state, solve(state, AMPLE, shorten=False).line)
    assert solve(won, AMPLE) == SolverResult(Prospect.WINNABLE, ())
    assert solve(state.end(Status.RESIGNED), AMPLE) == SolverResult(Prospect.LOST, ())


def test_a_spent_budget_proves_nothing():
    assert solve(opening("a", 4), 0) == SolverResult(Prospect.UNKNOWN, ())


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf")])
def test_refuses_a_budget_that_cannot_be_kept(seconds):
    with pytest.raises(ValueError, match="zero or more seconds"):
        solve(opening("a", 1), seconds)


def test_progress_shows_the_best_line_and_can_abandon_the_search():
    reports = []

    def watch(progress):
        reports.append(progress)
        if progress.best:
            raise EnoughError

    with pytest.raises(EnoughError):
        solve(opening("a", 1), AMPLE, on_progress=watch)
    assert reports[0].best is None
    assert reports[0].seconds < reports[-1].seconds < AMPLE


def test_the_first_win_depends_on_the_style_alone():
    state = opening("a", 2)
    styles = (DEFAULT, DEFAULT, replace(DEFAULT, foresight=0))
    usual, again, blind = (solve(state, AMPLE, shorten=False, style=style).line for style in styles)
    assert usual == again != blind
    assert wins(state, blind)


def test_refuses_a_wild_weight():
    with pytest.raises(ValueError, match="between"):
        Style(caution=float("nan"))
