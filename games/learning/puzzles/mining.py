"""The first step: finds, in a computer player's game, positions with a goal that is good play."""

from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import NamedTuple

from games.coach.levels import BEST
from games.coach.network import VALUE_BITS
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach
from games.engine import GameState, Move, Position, position
from games.engine.visible import VisibleTable
from games.learning.puzzles.goals import Goal
from games.learning.puzzles.proof import Proof, is_reached, prove

FEWEST_MOVES, MOST_MOVES = 3, 8
# How far a solution may fall short of the coach's plan, in the log of the odds of winning.
LARGEST_LOSS = 0.3
_SOLUTIONS_WEIGHED = 12
_PARAMS = LEVEL_PARAMS[BEST]._replace(budget=3000)


class Candidate(NamedTuple):
    position: Position
    goal: Goal
    solution: tuple[Move, ...]  # the best of the shortest
    proof: Proof


def mine(game: GameState, goals: Collection[Goal]) -> Iterator[Candidate | None]:
    """It looks after each new card. None marks a pause, at which the caller can do other work."""
    coach = Coach(game.table.suit_count, BEST)
    while not game.is_over:
        seen = position(GameState(game.table))
        table = VisibleTable.of(seen)
        if not (plan := coach.plan(table, _PARAMS)).actions:
            return
        moves = (action for action in plan.actions if isinstance(action, Move))
        planned = list(accumulate(moves, VisibleTable.after, initial=table))
        for goal in goals:
            # The coach must want the goal too, or the puzzle would teach a bad habit.
            wants = [is_reached(goal, table.piles, each.piles) for each in planned]
            if True in wants and wants.index(True) >= FEWEST_MOVES:
                yield _candidate(coach, seen, goal, plan.value)
        game = game.apply_all(plan.actions)


def _candidate(coach: Coach, seen: Position, goal: Goal, planned: int) -> Candidate | None:
    table = VisibleTable.of(seen)
    proof = prove(table.piles, goal, MOST_MOVES)
    if proof is None or proof.moves < FEWEST_MOVES:
        return None

    def value(line: tuple[Move, ...]) -> int:
        *_, end = accumulate(line, VisibleTable.after, initial=table)
        return coach.plan(end, _PARAMS).value

    best = max(proof.solutions[:_SOLUTIONS_WEIGHED], key=value)
    is_good = planned - value(best) <= LARGEST_LOSS * (1 << VALUE_BITS)
    return Candidate(seen, goal, best, proof) if is_good else None
