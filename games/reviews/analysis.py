"""Which of a game's positions could still be won.

Moves and deals link the positions into a graph, and one search settles many: whatever leads to a
winnable position is winnable, and whatever follows a lost one is lost. Undo is left out, as it
would make nearly every position winnable.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypedDict

from games.engine import Action, Command, GameState, Status
from games.engine.table import Table
from games.engine.undos import unwind_undos
from games.solver import Line, Prospect, SolverResult

Search = Callable[[GameState], SolverResult]


class Stretch(TypedDict):
    first: int
    last: int
    verdict: str


class Analysis:
    def __init__(self, opening: GameState, actions: Iterable[Action]) -> None:
        # A position is known by the seq at which it first arose.
        first_seen: dict[Table, int] = {opening.table: 0}
        self._states = {0: opening}
        self._timeline = [0]
        self._leads_to: dict[int, set[int]] = defaultdict(set)
        self._comes_from: dict[int, dict[int, Action]] = defaultdict(dict)
        # Some actions, and the position whose win follows them, unless they finish the game.
        self._wins: dict[int, tuple[Line, int | None]] = {}
        self._lost: set[int] = set()
        self._searched: set[int] = set()

        state, actions = opening, list(actions)
        for action in actions:
            state = state.apply(action)
            before, here = self._timeline[-1], first_seen.setdefault(state.table, state.seq)
            self._states.setdefault(here, state)
            self._timeline.append(here)
            if action is not Command.UNDO:
                self._leads_to[before].add(here)
                self._comes_from[here][before] = action
        self._kept = [0, *(self._timeline[seq + 1] for seq in unwind_undos(actions).kept)]
        self._is_won = state.status is Status.WON
        if self._is_won:
            self._mark_winnable(self._timeline[-1], ())

    def run(self, search: Search) -> Iterator[float]:
        """Search one position at a time, most telling first. Yields the share now decided."""
        for position in self._in_order_of_interest():
            if self._is_open(position):
                self._record(position, search(self._states[position]))
                decided = len(self._wins.keys() | self._lost | self._searched)
                yield decided / len(self._states)

    def stretches(self) -> list[Stretch]:
        stretches: list[Stretch] = []
        seqs = range(len(self._timeline))
        for prospect, group in groupby(seqs, lambda seq: self._prospect(self._timeline[seq])):
            members = list(group)
            stretches.append({"first": members[0], "last": members[-1], "verdict": prospect.value})
        return stretches

    def last_winnable(self) -> tuple[int, GameState, Line] | None:
        """The seq, state and winning line of the latest position known to win, short of a win."""
        for seq in reversed(range(len(self._timeline) - self._is_won)):
            position = self._timeline[seq]
            if position in self._wins:
                line, then = self._wins[position]
                while then is not None:
                    actions, then = self._wins[then]
                    line += actions
                return seq, self._states[position], line
        return None

    def _in_order_of_interest(self) -> Iterator[int]:
        yield self._timeline[-1]
        # Halving the game finds roughly where it slipped in a few searches.
        low, high = 0, len(self._kept) - 1
        while low < high:
            middle = (low + high) // 2
            yield self._kept[middle]
            low, high = (middle + 1, high) if self._kept[middle] in self._wins else (low, middle)
        # A search that gave up proves nothing, so a win may still lie beyond that point.
        yield from self._kept[low:]
        yield from reversed(self._timeline)

    def _is_open(self, position: int) -> bool:
        return position not in self._searched and self._prospect(position) is Prospect.UNKNOWN

    def _prospect(self, position: int) -> Prospect:
        if position in self._wins:
            return Prospect.WINNABLE
        return Prospect.LOST if position in self._lost else Prospect.UNKNOWN

    def _record(self, position: int, result: SolverResult) -> None:
        self._searched.add(position)
        if result.prospect is Prospect.WINNABLE:
            self._mark_winnable(position, result.line)
        elif result.prospect is Prospect.LOST:
            self._mark_lost(position)

    def _mark_winnable(self, position: int, line: Line) -> None:
        self._wins[position] = line, None
        pending = [position]
        for after in pending:
            for before, action in self._comes_from[after].items():
                if before not in self._wins:
                    self._wins[before] = (action,), after
                    pending.append(before)

    def _mark_lost(self, position: int) -> None:
        pending = [position]
        while pending:
            if (position := pending.pop()) not in self._lost:
                self._lost.add(position)
                pending.extend(self._leads_to[position])
