"""One run of the beam or of the exhaustive search, under a budget."""

from typing import NamedTuple

from games.engine.table import Table
from games.solver import proof
from games.solver.beam import advance
from games.solver.beam_state import new_beam
from games.solver.budget import Budget
from games.solver.moves import EVERY_MOVE, LIKELY_MOVES
from games.solver.outcome import Line, Outcome, Prospect
from games.solver.prices import price_list
from games.solver.style import Style
from games.solver.trail import line_to

QUOTA = 1000  # grids between looks at the clock: under a millisecond
MAX_ACTIONS = 1000


class Pass(NamedTuple):
    style: Style
    width: int
    patience: int
    every_move: bool = False
    limit: int = MAX_ACTIONS  # only a win in fewer actions is of use


def run_beam(table: Table, plan: Pass, budget: Budget) -> Line:
    """A winning line, or an empty one."""
    choice = EVERY_MOVE if plan.every_move else LIKELY_MOVES
    prices = price_list(plan.style, _count_suits(table))
    beam = new_beam(table, prices, plan.width, plan.patience, choice, plan.limit)
    while budget.allows_more() and advance(beam, QUOTA):
        pass
    return line_to(beam.trail, beam.status["win"].item())


def run_proof(table: Table, room: int, budget: Budget) -> Outcome:
    """Visit up to `room` grids. A line that this finds is the shortest there is."""
    search, result = proof.new_proof(table, room), proof.UNFINISHED
    while result == proof.UNFINISHED and budget.allows_more():
        result = proof.explore(search, QUOTA)
    if result == proof.WON:
        return Outcome(Prospect.WINNABLE, line_to(search.trail, search.counts["found"].item() - 1))
    return Outcome(Prospect.LOST if result == proof.EXHAUSTED else Prospect.UNKNOWN)


def _count_suits(table: Table) -> int:
    piles = (table.stock, *(column.face_down + column.face_up for column in table.columns))
    return len({card.suit for pile in piles for card in pile}.union(table.runs))
