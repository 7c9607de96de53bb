"""The plan of a search: find any win or prove that there is none, then shorten it."""

import math
from collections.abc import Callable
from functools import cache, reduce
from itertools import count
from random import Random

from games.engine import GameState, Rules, Status, shuffle
from games.engine.table import Table
from games.solver.beam_state import MAX_WIDTH
from games.solver.budget import Budget
from games.solver.outcome import Outcome, Progress, Prospect
from games.solver.passes import Pass, run_beam, run_proof
from games.solver.proof import MAX_GRIDS
from games.solver.shortening import shorten_line
from games.solver.style import DEFAULT, Style

FIRST_WIDTH = 40
FIRST_WIN_CAUTION = 6  # times the style's, while any win will do
FIRST_WIN_PATIENCE = 3
ROOM_PER_WIDTH = 64  # gives the exhaustive search about as long as the beam before it


def solve(
    state: GameState,
    seconds: float,
    *,
    shorten: bool = True,
    style: Style = DEFAULT,
    on_progress: Callable[[Progress], None] | None = None,
) -> Outcome:
    """Search for a win from `state`, without undo, for `seconds` of this thread's CPU time.

    `on_progress` is called several times a second, and may raise to abandon the search.
    """
    if not 0 <= seconds < math.inf:
        raise ValueError(f"The budget must be zero or more seconds, not {seconds}.")
    if state.is_over:
        return Outcome(Prospect.WINNABLE if state.status is Status.WON else Prospect.LOST)
    warm_up()
    budget = Budget(seconds, on_progress)
    prospect, line = _decide(state.table, style, budget)
    if prospect is Prospect.WINNABLE:
        if shorten:
            line = shorten_line(state, line, style, budget)
        if reduce(GameState.apply, line, state).status is not Status.WON:
            raise RuntimeError("The solver's line does not win.")
    return Outcome(prospect, line)


@cache
def warm_up() -> None:
    """Compile the search, or load it from the cache on disk."""
    table, budget = Table.lay_out(Rules.CLASSIC, shuffle("warm-up", 1)), Budget(math.inf, None)
    run_beam(table, Pass(DEFAULT, width=1, patience=1), budget)
    run_proof(table, 1, budget)


def _decide(table: Table, style: Style, budget: Budget) -> Outcome:
    """Take turns at finding a win and at proving that there is none, with ever more room."""
    random, careful = Random(0), style.scaled(FIRST_WIN_CAUTION)
    width, room = FIRST_WIDTH, 0
    for attempt in count():
        plan = Pass(
            careful.varied(random) if attempt else careful,
            width,
            patience=FIRST_WIN_PATIENCE + attempt,
            every_move=attempt % 3 == 2,
        )
        if line := run_beam(table, plan, budget):
            return Outcome(Prospect.WINNABLE, line)
        if room < MAX_GRIDS:
            room = min(ROOM_PER_WIDTH * width, MAX_GRIDS)
            if (outcome := run_proof(table, room, budget)).prospect is not Prospect.UNKNOWN:
                return outcome
        if not budget.allows_more():
            break
        width = min(2 * width, MAX_WIDTH)
    return Outcome(Prospect.UNKNOWN)
