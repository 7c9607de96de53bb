"""The plan of a search: find any win or prove there is none, then shorten it."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import cache, reduce
from itertools import count

from games.engine import GameState, Rules, Status, shuffle
from games.engine.table import Table
from games.solver import proof
from games.solver.beam import MAX_ACTIONS, advance
from games.solver.beam_state import MAX_WIDTH, new_beam
from games.solver.budget import Budget
from games.solver.moves import EVERY_MOVE, LIKELY_MOVES
from games.solver.outcome import Line, Outcome, Progress, Verdict
from games.solver.style import DEFAULT, Style
from games.solver.trail import START, line_to

QUOTA = 2000  # boards between looks at the clock: about a millisecond
FIRST_WIDTH = 32
PROOF_ROOM_PER_WIDTH = 64
GROWTH = 4


def solve(
    state: GameState,
    seconds: float,
    *,
    shorten: bool = True,
    style: Style = DEFAULT,
    on_progress: Callable[[Progress], None] | None = None,
) -> Outcome:
    """Search for a win from `state`, without undo, for at most `seconds` of this thread's CPU time.

    `on_progress` is called several times a second, and may raise to abandon the search.
    """
    if not 0 <= seconds < math.inf:
        raise ValueError(f"The budget must be zero or more seconds, not {seconds}.")
    if state.is_over:
        return Outcome(Verdict.WINNABLE if state.status is Status.WON else Verdict.LOST)
    warm_up()
    search = _Search(state, style, Budget(seconds, on_progress))
    verdict = search.decide()
    if verdict is Verdict.WINNABLE and shorten:
        search.shorten()
    return Outcome(verdict, search.best)


@cache
def warm_up() -> None:
    """Compile the search, or load it from the cache on disk."""
    table = Table.lay_out(Rules.CLASSIC, shuffle("warm-up", 1))
    advance(new_beam(table, DEFAULT, 1, 1, EVERY_MOVE, MAX_ACTIONS), 0)
    proof.explore(proof.new_proof(table, 1), 0)


class _Search:
    def __init__(self, state: GameState, style: Style, budget: Budget) -> None:
        self.state = state
        self.style = style
        self.budget = budget
        self.best: Line = ()

    def decide(self) -> Verdict:
        width = FIRST_WIDTH
        for attempt in count():
            choice = EVERY_MOVE if attempt % 2 else LIKELY_MOVES
            self._run_beam(replace(self.style, action=self.style.action / 4), width, 4, choice)
            if not self.best and self._is_lost(min(PROOF_ROOM_PER_WIDTH * width, proof.MAX_BOARDS)):
                return Verdict.LOST
            if self.best or not self._may_go_on():
                break
            width = min(2 * width, MAX_WIDTH)
        return Verdict.WINNABLE if self.best else Verdict.UNKNOWN

    def shorten(self) -> None:
        width = FIRST_WIDTH
        while self._may_go_on():
            self._run_beam(self.style, width, 3, LIKELY_MOVES)
            width = min(GROWTH * width, MAX_WIDTH)

    def _run_beam(self, style: Style, width: int, patience: int, choice: int) -> None:
        beam = new_beam(
            self.state.table, style, width, patience, choice, len(self.best) or MAX_ACTIONS
        )
        while self._may_go_on() and advance(beam, QUOTA):
            pass
        if (win := beam.status["win"].item()) != START:
            self._accept(line_to(beam.trail, win))

    def _is_lost(self, room: int) -> bool:
        search, result = proof.new_proof(self.state.table, room), proof.UNFINISHED
        while result == proof.UNFINISHED and self._may_go_on():
            result = proof.explore(search, QUOTA)
        if result == proof.WON:
            self._accept(line_to(search.trail, search.counts["found"].item() - 1))
        return result == proof.EXHAUSTED

    def _accept(self, line: Line) -> None:
        if reduce(GameState.apply, line, self.state).status is not Status.WON:
            raise RuntimeError("The solver's line does not win.")
        self.best = line

    def _may_go_on(self) -> bool:
        return self.budget.allows_more(len(self.best) or None)
