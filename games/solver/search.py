"""The plan of a search: find any win or prove that there is none, then shorten it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, reduce
from itertools import count
from random import Random

from games.engine import GameState, Rules, Status, shuffle
from games.engine.table import Table
from games.solver.beam_state import MAX_WIDTH
from games.solver.budget import Budget
from games.solver.outcome import Line, Outcome, Progress, Verdict
from games.solver.passes import Pass, run_beam, run_proof
from games.solver.proof import MAX_BOARDS
from games.solver.style import DEFAULT, Style

FIRST_WIDTH = 32
FIRST_WIN_CAUTION = 4  # times the style's, while any win will do
FIRST_WIN_PATIENCE = 3
ROOM_PER_WIDTH = 64  # gives the exhaustive search about as long as the beam before it

PATIENCE = 2
GROWTH = 4  # the most that a pass widens over the one before
PASS_SHARE = 0.3  # of the time left
RESTART_CHANCE = 0.3
KEPT_SHARES = (0.1, 0.7)
ENDGAME_ROOM = 5000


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
        return Outcome(Verdict.WINNABLE if state.status is Status.WON else Verdict.LOST)
    warm_up()
    budget = Budget(seconds, on_progress)
    verdict, line = _decide(state.table, style, budget)
    if verdict is Verdict.WINNABLE:
        if shorten:
            line = _shorten(state, line, style, budget)
        if _play(state, line).status is not Status.WON:
            raise RuntimeError("The solver's line does not win.")
    return Outcome(verdict, line)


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
            return Outcome(Verdict.WINNABLE, line)
        if room < MAX_BOARDS:
            room = min(ROOM_PER_WIDTH * width, MAX_BOARDS)
            if (outcome := run_proof(table, room, budget)).verdict is not Verdict.UNKNOWN:
                return outcome
        if not budget.allows_more():
            break
        width = min(2 * width, MAX_WIDTH)
    return Outcome(Verdict.UNKNOWN)


def _shorten(state: GameState, line: Line, style: Style, budget: Budget) -> Line:
    """Search again and again with varied styles, from the start and from points along the line."""
    budget.best = len(line)
    if shortest := run_proof(state.table, ENDGAME_ROOM, budget).line:
        return shortest
    random, width = Random(0), FIRST_WIDTH
    seconds_per_pass = PASS_SHARE * budget.left
    pace = 0.0  # seconds for each unit of width and action of the line
    while budget.allows_more():
        kept = 0
        if pace:
            affordable = min(seconds_per_pass, budget.left) / pace
            if affordable < GROWTH * width * len(line) and random.random() > RESTART_CHANCE:
                kept = int(len(line) * random.uniform(*KEPT_SHARES))
            width = max(
                FIRST_WIDTH, min(int(affordable / (len(line) - kept)), GROWTH * width, MAX_WIDTH)
            )
        plan = Pass(style.varied(random), width, PATIENCE, limit=len(line) - kept)
        started = budget.spent
        ending = run_beam(_play(state, line[:kept]).table, plan, budget)
        pace = (budget.spent - started) / (width * plan.limit)
        if ending:
            line = line[:kept] + ending
            budget.best = len(line)
    return line


def _play(state: GameState, line: Line) -> GameState:
    return reduce(GameState.apply, line, state)
