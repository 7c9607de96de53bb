"""Which of a game's positions could still be won.

Moves and deals link the positions into a graph, and one search settles many: whatever leads to a
winnable position is winnable, and whatever follows a lost one is lost. Undo is left out, as it
would make nearly every position winnable.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TypedDict

from games.engine import Action, Command, GameState, Status
from games.engine.table import Table
from games.engine.undos import unwind_undos
from games.solver import Outcome, Prospect

Search = Callable[[GameState], Outcome]
Line = tuple[Action, ...]


class Stretch(TypedDict):
    first: int
    last: int
    verdict: str


@dataclass(frozen=True)
class _Win:
    """Some actions, then the win of another position if they do not finish the game."""

    actions: Line
    then: "_Win | None" = None


class Analysis:
    def __init__(self, opening: GameState, actions: Iterable[Action]) -> None:
        # A position is known by the seq at which it first arose.
        first_seen: dict[Table, int] = {opening.table: 0}
        self._states = {0: opening}
        self._timeline = [0]
        self._leads_to: dict[int, set[int]] = defaultdict(set)
        self._comes_from: dict[int, dict[int, Action]] = defaultdict(dict)
        self._wins: dict[int, _Win] = {}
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
            if win := self._wins.get(position):
                line = win.actions
                while win := win.then:
                    line += win.actions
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

    def _record(self, position: int, outcome: Outcome) -> None:
        self._searched.add(position)
        if outcome.prospect is Prospect.WINNABLE:
            self._mark_winnable(position, outcome.line)
        elif outcome.prospect is Prospect.LOST:
            self._mark_lost(position)

    def _mark_winnable(self, position: int, line: Line) -> None:
        pending = deque([(position, _Win(line))])
        while pending:
            position, win = pending.popleft()
            if position not in self._wins:
                self._wins[position] = win
                sources = self._comes_from[position].items()
                pending.extend((before, _Win((action,), win)) for before, action in sources)

    def _mark_lost(self, position: int) -> None:
        pending = [position]
        while pending:
            if (position := pending.pop()) not in self._lost:
                self._lost.add(position)
                pending.extend(self._leads_to[position])
