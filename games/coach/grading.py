"""How well a game was played, and how kind its cards were, from what its player saw.

Each new card is judged once, when it is first shown, so an undo cannot take a poor choice back.
The loss there is how far the player's table falls short of the coach's, in the log of the odds.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from heapq import nlargest
from math import exp, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from games.coach.levels import BEST
from games.coach.luck import Draws, new_cards
from games.coach.network import VALUE_BITS
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach, Plan
from games.coach.stretches import Stretch, stretches
from games.engine import Action, Position
from games.engine.undos import unwind_undos

LOST, WON = -3.0, 5.0  # Beyond these values the game is decided, and no choice matters.
# Above this value less is at stake, so a loss counts for less.
LIKELY_WON, LIKELY_WON_WEIGHT = 1.0, 0.3
LARGEST_LOSS = 1.5  # so that one blunder does not hide a whole game
HINTS_LOSS = 0.75  # at least, for a choice that had a hint. No level's own choices average as much.
STEEPNESS = 4  # It spreads the levels over the scale.

MOST_MISTAKES = 3
PLAIN_LOSS, PLAIN_COST = 0.5, 0.05  # A mistake that is this plain needs no playouts.

_DRAWS = Draws(for_a_move=7, for_a_deal=21)
_LEAST_SPREAD = 0.02  # of the chance. Less than this is no luck worth naming.
_CHOOSING = LEVEL_PARAMS[BEST]._replace(budget=3000)


class Grade(NamedTuple):
    """The figures are from 0 to 100, or None if no move was made."""

    accuracy: int | None
    luck: int | None  # how many games in 100 get worse cards
    choices: int  # that were judged
    mistakes: dict[int, Sequence[Action]]  # by seq, the better plan from there


class _Choice(NamedTuple):
    stretch: Stretch
    better: Plan
    played: Plan

    @property
    def loss(self) -> float:
        return min(max(_worth(self.better) - _worth(self.played), 0), LARGEST_LOSS)

    @property
    def is_decided(self) -> bool:
        return _level(self.better) == LOST or _level(self.better) == _level(self.played) == WON


def grade(
    positions: Iterable[Position],
    actions: Sequence[Action],
    suits: int,
    hints: Collection[int] = (),
) -> Grade:
    """`hints` has each seq at which one was taken."""
    coach, kept = Coach(suits, BEST), set(unwind_undos(actions).kept)
    firsts = (each for each in stretches(positions, actions) if each.is_first_sight)
    if not (choices := list(_choices(coach, firsts, kept))):
        return Grade(None, None, 0, {})
    ends = [choice.stretch.steps[-1].seq for choice in choices]
    hinted = {bisect_left(ends, seq) for seq in hints}
    losses = [
        max(choice.loss, HINTS_LOSS * (n in hinted))
        for n, choice in enumerate(choices)
        if n in hinted or not choice.is_decided
    ]
    accuracy, luck = exp(-STEEPNESS * fmean(losses or [0])), _luck(coach, choices)
    stood = [choice for choice, end in zip(choices, ends, strict=True) if end in kept]
    return Grade(round(100 * accuracy), round(100 * luck), len(losses), _mistakes(coach, stood))


def _choices(coach: Coach, firsts: Iterable[Stretch], kept: set[int]) -> Iterator[_Choice]:
    """They stop where the game was lost, if only an undo let it go on."""
    for stretch in firsts:
        first, last = stretch.steps[0], stretch.steps[-1]
        played = coach.plan_after(last.table, last.action, _CHOOSING)
        yield _Choice(stretch, coach.plan(first.table, _CHOOSING), played)
        if last.seq not in kept and _level(coach.plan(stretch.shown, _CHOOSING)) == LOST:
            return


def _level(plan: Plan) -> float:
    return WON if plan.end.is_won else min(max(plan.value / (1 << VALUE_BITS), LOST), WON)


def _worth(plan: Plan) -> float:
    level = _level(plan)
    return min(level, LIKELY_WON + LIKELY_WON_WEIGHT * (level - LIKELY_WON))


def _luck(coach: Coach, choices: Sequence[_Choice]) -> float:
    """The real cards against others that could have come, as a share from 0 to 1."""
    gain, variance = 0.0, _LEAST_SPREAD**2
    # The same draws each time, so that games that looked the same are told the same.
    sights = new_cards(coach, (each.stretch for each in choices), _DRAWS, np.random.default_rng(0))
    # Only the last choice can have shown no card.
    for choice, (stretch, outlooks) in zip(choices, sights, strict=False):
        if LOST < _level(choice.played) < WON:
            chances = [coach.chance_at(int(value), stretch.shown) for value in outlooks["value"]]
            gain += chances[0] - fmean(chances)
            variance += float(np.var(chances))
    return NormalDist().cdf(gain / sqrt(variance))


def _mistakes(coach: Coach, choices: Sequence[_Choice]) -> dict[int, Sequence[Action]]:
    def cost(choice: _Choice) -> float:
        return coach.chance(choice.better) - coach.chance(choice.played)

    plain = [each for each in choices if each.loss >= PLAIN_LOSS and cost(each) >= PLAIN_COST]
    return {
        stretch.steps[n].seq: better.actions[n:]
        for stretch, better, _ in nlargest(MOST_MISTAKES, plain, cost)
        if (n := stretch.leaves_at(better.actions)) is not None
    }
