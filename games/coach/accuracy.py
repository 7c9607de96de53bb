"""How well a game was played, and how kind its cards were, from what its player saw.

Each new card is judged once, when it is first shown, so an undo cannot take a poor choice back.
The loss there is how far the player's table falls short of the coach's, in the log of the odds.
"""

from collections.abc import Collection, Iterable, Sequence
from heapq import nlargest
from math import exp, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from games.coach.levels import BEST
from games.coach.network import VALUE_BITS
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach, Plan
from games.coach.playout import fixed_shuffles
from games.coach.stretches import Stretch, stretches
from games.engine import Action, Position
from games.engine.undos import unwind_undos

LOST, WON = -3.0, 5.0  # Beyond these values the game is decided, and no choice matters.
LARGEST_LOSS = 1.5  # so that one blunder does not hide a whole game
STEEPNESS = 4  # It spreads the levels over the scale.

MOST_MISTAKES = 3
PLAIN_LOSS, PLAIN_COST = 0.5, 0.05  # A mistake that is this plain needs no playouts.

DRAWS_FOR_A_CARD, DRAWS_FOR_A_DEAL = 7, 21
_LEAST_SPREAD = 0.02  # of the chance. Less than this is no luck worth naming.
_CHOOSING = LEVEL_PARAMS[BEST]._replace(budget=3000)
_GLANCE = LEVEL_PARAMS[BEST]._replace(budget=200, margin=400, endgame=1, guided=0)


class Marks(NamedTuple):
    """The figures are from 0 to 100, or None if no new card was shown."""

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
        return min(max(_level(self.better) - _level(self.played), 0), LARGEST_LOSS)

    @property
    def is_decided(self) -> bool:
        return _level(self.better) == LOST or _level(self.played) == WON


def mark(
    positions: Iterable[Position],
    actions: Sequence[Action],
    suits: int,
    hints: Collection[int] = (),
) -> Marks:
    """`hints` has each seq at which one was taken. A choice that had a hint earns nothing."""
    coach = Coach(suits, BEST)
    firsts = [each for each in stretches(positions, actions) if each.is_first_sight]
    if not (choices := [_choice(coach, stretch) for stretch in firsts]):
        return Marks(None, None, 0, {})
    judged = [choice for choice in choices if not choice.is_decided] or choices
    hinted = {n for hint in hints if (n := _first_to_end_after(firsts, hint)) is not None}
    own_share = fmean(choice.stretch.steps[-1].seq not in hinted for choice in judged)
    accuracy = own_share * exp(-STEEPNESS * fmean(choice.loss for choice in judged))
    kept = set(unwind_undos(actions).kept)
    stood = [choice for choice in judged if choice.stretch.steps[-1].seq in kept]
    luck = _luck(coach, choices)
    return Marks(round(100 * accuracy), round(100 * luck), len(judged), _mistakes(coach, stood))


def _choice(coach: Coach, stretch: Stretch) -> _Choice:
    first, last = stretch.steps[0], stretch.steps[-1]
    played = coach.plan_after(last.table, last.action, _CHOOSING)
    return _Choice(stretch, coach.plan(first.table, _CHOOSING), played)


def _level(plan: Plan) -> float:
    return WON if plan.end.is_won else min(max(plan.value / (1 << VALUE_BITS), LOST), WON)


def _first_to_end_after(firsts: Sequence[Stretch], seq: int) -> int | None:
    return next((each.steps[-1].seq for each in firsts if each.steps[-1].seq >= seq), None)


def _luck(coach: Coach, choices: Sequence[_Choice]) -> float:
    """The real cards against others that could have come, as a share from 0 to 1."""
    gain, variance = 0.0, _LEAST_SPREAD**2
    for stretch, _, played in choices:
        if LOST < _level(played) < WON:
            last, stock = stretch.steps[-1], stretch.steps[-1].table.stock
            draws = DRAWS_FOR_A_DEAL if played.deals else DRAWS_FOR_A_CARD
            others = fixed_shuffles(last.table, coach.suits, last.runs, draws, seed=last.seq)
            chances = [coach.chance(coach.plan(stretch.shown, _GLANCE))]
            chances += (coach.chance_later(played, each, _GLANCE, stock) for each in others)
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
