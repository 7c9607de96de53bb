from functools import cache
from itertools import accumulate, pairwise
from statistics import fmean

import pytest

from games.coach.grading import grade
from games.coach.levels import Level
from games.coach.player import Coach
from games.engine import Command, GameState, position
from tests.solver.helpers import opening, play

DEAL, UNDO = Command.DEAL, Command.UNDO
START = opening("42", 4)


def graded(actions, start=START, suits=4, **options):
    seen = map(position, accumulate(actions, GameState.apply, initial=start))
    return grade(seen, actions, suits, **options)


@cache
def experts_line():
    return Coach(4, Level.EXPERT).finish(START)[0]


@pytest.mark.slow
def test_better_players_get_more_and_no_more_luck():
    deals = [opening(f"grade-{n}", 4) for n in range(8)]
    levels = [
        [graded(Coach(4, level).finish(deal)[0], deal) for deal in deals]
        for level in (Level.NOVICE, Level.CLUB, Level.EXPERT)
    ]

    means = [graded([DEAL] * 5).accuracy, *(fmean(m.accuracy for m in each) for each in levels)]
    assert all(0 <= lower < higher <= 100 for lower, higher in pairwise(means))
    assert fmean(m.luck for each in levels for m in each) == pytest.approx(50, abs=20)


def test_a_game_with_no_move_has_no_figures():
    assert graded([]) == (None, None, 0, {})


def test_an_undo_does_not_take_back_a_poor_deal():
    straight, peeked = graded(experts_line()), graded([DEAL, DEAL, UNDO, UNDO, *experts_line()])

    assert peeked.accuracy < straight.accuracy
    assert min(peeked.mistakes, default=4) >= 4


def test_a_game_that_only_undos_brought_back_is_graded_as_it_was_lost():
    lost = [DEAL] * 5

    assert graded([*lost, *[UNDO] * 5, *experts_line()]).accuracy <= graded(lost).accuracy


def test_moves_after_the_last_new_card_count_too():
    line = experts_line()
    states = list(accumulate(line, GameState.apply, initial=START))
    quiet = next(n for n in range(1, len(line)) if not states[n].shows_more_than(states[n - 1]))

    assert graded(line[:quiet]).choices == graded(line[: quiet - 1]).choices + 1


def test_playing_a_good_move_again_and_again_adds_nothing():
    good = next(Coach(4, Level.MASTER).play(START))[0].actions
    padding = [*good, *[UNDO] * len(good)] * 10

    once, often = graded([*good, DEAL, DEAL]), graded([*padding, *good, DEAL, DEAL])

    assert (often.accuracy, often.choices) == (once.accuracy, 3)


def test_a_hint_never_raises_it():
    line = experts_line()
    unaided = graded(line).accuracy

    assert all(graded(line, hints=[seq]).accuracy <= unaided for seq in range(0, len(line), 40))
    assert graded(line, hints=[0]).accuracy < unaided
    assert graded(line, hints=range(len(line))).accuracy <= 5


def test_each_mistake_has_a_legal_plan_that_begins_otherwise():
    start = opening("42", 2)
    mistakes = graded([DEAL] * 5, start, 2).mistakes

    assert len(mistakes) == 3
    for seq, better in mistakes.items():
        before = play(start, [DEAL] * seq)
        assert better[0] is not DEAL
        assert play(before, better).shows_more_than(before)
