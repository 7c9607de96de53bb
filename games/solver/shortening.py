"""Shortening a win, by searching again from its start and from points along it.

Many passes in varied styles beat one very wide pass, whose grids soon all share one plan.
"""

import math
from functools import reduce
from itertools import pairwise
from random import Random

from games.engine import GameState
from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.engine.table import Table
from games.solver.beam_state import MAX_WIDTH
from games.solver.budget import Budget
from games.solver.outcome import Line
from games.solver.passes import Pass, run_beam, run_proof
from games.solver.style import Style

SMALL_ENDING = 5000  # grids; with no more than this, the shortest line is found outright
LEAST_WIDTH = 64
GROWTH = 4  # the most that a pass widens over the one before
PASS_SHARE = 0.04  # of the budget
PATIENCE = 3
OPENING_SHARE = 0.25  # of the budget goes to passes from the start, before any keeps a part
MOST_KEPT = 0.65  # of the line


def shorten_line(state: GameState, line: Line, style: Style, budget: Budget) -> Line:
    budget.best = len(line)
    if shortest := run_proof(state.table, SMALL_ENDING, budget).line:
        return shortest
    random, width, kept, seconds = Random(0), LEAST_WIDTH, 0, budget.left
    fewest = _fewest_actions(state.table)
    while len(line) > fewest and budget.allows_more():
        started, rest = budget.spent, len(line) - kept
        table = reduce(GameState.apply, line[:kept], state).table
        # A different line of the same length is taken too: it gives later passes new ground.
        plan = Pass(style.varied(random), width, PATIENCE, limit=rest + 1)
        if ending := run_beam(table, plan, budget):
            line = line[:kept] + ending
            budget.best = len(line)

        pace = width * rest / max(budget.spent - started, 1e-6)
        if budget.left < (1 - OPENING_SHARE) * seconds:
            kept = int(len(line) * random.uniform(0, MOST_KEPT))
        affordable = int(pace * min(PASS_SHARE * seconds, budget.left) / (len(line) - kept))
        width = max(LEAST_WIDTH, min(affordable, GROWTH * width, MAX_WIDTH))
    return line


def _fewest_actions(table: Table) -> int:
    """No win is shorter: it takes every deal, and moves every run that a king does not head."""
    heads = []
    for column in table.columns:
        heads += [*column.face_down, *column.face_up[:1]]
        heads += [card for below, card in pairwise(column.face_up) if not card.follows(below)]
    return math.ceil(len(table.stock) / COLUMNS) + sum(card.rank != KING for card in heads)
