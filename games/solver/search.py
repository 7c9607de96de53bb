"""A whole search: find any win or prove that there is none, then shorten it."""

import math
from collections.abc import Callable
from functools import cache
from itertools import count
from random import Random

from games.engine import GameState, Rules, Status, shuffle
from games.engine.table import Table
from games.search.moves import EVERY, LIKELY
from games.solver.beam import run_beam
from games.solver.beam_state import MAX_WIDTH, BeamConfig
from games.solver.budget import Budget
from games.solver.grid import fewest_actions
from games.solver.proof import MAX_GRIDS, run_proof
from games.solver.result import Line, Progress, Prospect, SolverResult
from games.solver.style import DEFAULT, Style

FIRST_WIDTH = 40
FIRST_WIN_CAUTION = 6  # times the style's, while any win will do
FIRST_WIN_PATIENCE = 3
ROOM_PER_WIDTH = 64  # gives the exhaustive search about as long as the beam before it

# Shortening a win.
SMALL_ENDING = 5000  # grids; with no more than this, the shortest line is found outright
LEAST_WIDTH = 64
GROWTH = 4  # the most that a pass widens over the one before
PASS_SHARE = 0.04  # of the budget
PATIENCE = 3
OPENING_SHARE = 0.25  # of the budget goes to passes from the start, before any keeps a part
MOST_KEPT = 0.65  # of the line


def solve(
    state: GameState,
    seconds: float,
    *,
    shorten: bool = True,
    style: Style = DEFAULT,
    on_progress: Callable[[Progress], None] | None = None,
) -> SolverResult:
    """Search for a win from `state`, without undo, for `seconds` of this thread's CPU time.

    `on_progress` is called several times a second, and may raise to abandon the search.
    """
    if not 0 <= seconds < math.inf:
        raise ValueError(f"The budget must be zero or more seconds, not {seconds}.")
    if state.is_over:
        return SolverResult(Prospect.WINNABLE if state.status is Status.WON else Prospect.LOST)
    warm_up()
    budget = Budget(seconds, on_progress)
    prospect, line = _decide(state.table, style, budget)
    if prospect is Prospect.WINNABLE:
        if shorten:
            line = _shorten(state, line, style, budget)
        if state.apply_all(line).status is not Status.WON:
            raise RuntimeError("The solver's line does not win.")
    return SolverResult(prospect, line)


@cache
def warm_up() -> None:
    """Compile the search, or load it from the cache on disk."""
    table, budget = Table.lay_out(Rules.CLASSIC, shuffle("warm-up", 1)), Budget(math.inf, None)
    run_beam(table, BeamConfig(DEFAULT, width=1, patience=1), budget)
    run_proof(table, 1, budget)


def _decide(table: Table, style: Style, budget: Budget) -> SolverResult:
    """Take turns at finding a win and at proving that there is none, with ever more room."""
    random, careful = Random(0), style.scaled(FIRST_WIN_CAUTION)
    width, room = FIRST_WIDTH, 0
    for attempt in count():
        config = BeamConfig(
            careful.varied(random) if attempt else careful,
            width,
            patience=FIRST_WIN_PATIENCE + attempt,
            choice=EVERY if attempt % 3 == 2 else LIKELY,
        )
        if line := run_beam(table, config, budget):
            return SolverResult(Prospect.WINNABLE, line)
        if room < MAX_GRIDS:
            room = min(ROOM_PER_WIDTH * width, MAX_GRIDS)
            if (result := run_proof(table, room, budget)).prospect is not Prospect.UNKNOWN:
                return result
        if not budget.allows_more():
            break
        width = min(2 * width, MAX_WIDTH)
    return SolverResult(Prospect.UNKNOWN)


def _shorten(state: GameState, line: Line, style: Style, budget: Budget) -> Line:
    """Search again from its start and from points along it.

    Many passes in varied styles beat one very wide pass, whose grids soon all share one plan.
    """
    budget.best = len(line)
    if shortest := run_proof(state.table, SMALL_ENDING, budget).line:
        return shortest
    random, width, kept, seconds = Random(0), LEAST_WIDTH, 0, budget.left
    fewest = fewest_actions(state.table)
    while len(line) > fewest and budget.allows_more():
        started, rest = budget.spent, len(line) - kept
        table = state.apply_all(line[:kept]).table
        # A different line of the same length is taken too: it gives later passes new ground.
        config = BeamConfig(style.varied(random), width, PATIENCE, limit=rest + 1)
        if ending := run_beam(table, config, budget):
            line = line[:kept] + ending
            budget.best = len(line)

        pace = width * rest / max(budget.spent - started, 1e-6)
        if budget.left < (1 - OPENING_SHARE) * seconds:
            kept = int(len(line) * random.uniform(0, MOST_KEPT))
        affordable = int(pace * min(PASS_SHARE * seconds, budget.left) / (len(line) - kept))
        width = max(LEAST_WIDTH, min(affordable, GROWTH * width, MAX_WIDTH))
    return line
