from functools import cache
from itertools import accumulate, pairwise
from statistics import fmean

import pytest

from games.coach.accuracy import mark
from games.coach.levels import Level
from games.coach.player import Coach
from games.engine import Command, GameState, position
from tests.solver.helpers import opening, play

DEAL, UNDO = Command.DEAL, Command.UNDO
START = opening("42", 4)


def marked(actions, start=START, suits=4, **options):
    seen = map(position, accumulate(actions, GameState.apply, initial=start))
    return mark(seen, actions, suits, **options)


@cache
def experts_line():
    return Coach(4, Level.EXPERT).finish(START)[0]


def test_better_players_get_more_and_no_more_luck():
    deals = [opening(f"marks-{n}", 4) for n in range(8)]
    levels = [
        [marked(Coach(4, level).finish(deal)[0], deal) for deal in deals]
        for level in (Level.NOVICE, Level.CLUB, Level.EXPERT)
    ]

    means = [marked([DEAL] * 5).accuracy, *(fmean(m.accuracy for m in each) for each in levels)]
    assert all(0 <= lower < higher <= 100 for lower, higher in pairwise(means))
    assert fmean(m.luck for each in levels for m in each) == pytest.approx(50, abs=20)


def test_a_game_that_showed_no_card_has_no_figures():
    assert marked([]) == (None, None, 0, {})


def test_an_undo_does_not_take_back_a_poor_deal():
    straight, peeked = marked(experts_line()), marked([DEAL, DEAL, UNDO, UNDO, *experts_line()])

    assert peeked.accuracy < straight.accuracy
    assert min(peeked.mistakes, default=4) >= 4


def test_playing_a_good_move_again_and_again_adds_nothing():
    good = next(Coach(4, Level.MASTER).play(START))[0].actions
    padding = [*good, *[UNDO] * len(good)] * 10

    once, often = marked([*good, DEAL, DEAL]), marked([*padding, *good, DEAL, DEAL])

    assert (often.accuracy, often.choices) == (once.accuracy, 3)


def test_a_hint_never_raises_it():
    line = experts_line()
    unaided = marked(line).accuracy

    assert all(marked(line, hints=[seq]).accuracy <= unaided for seq in range(0, len(line), 40))
    assert marked(line, hints=[0]).accuracy < unaided
    assert marked(line, hints=range(len(line))).accuracy == 0


def test_each_mistake_has_a_legal_plan_that_begins_otherwise():
    start = opening("42", 2)
    mistakes = marked([DEAL] * 5, start, 2).mistakes

    assert len(mistakes) == 3
    for seq, better in mistakes.items():
        before = play(start, [DEAL] * seq)
        assert better[0] is not DEAL
        assert play(before, better).shows_more_than(before)
