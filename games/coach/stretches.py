"""A game cut at each new card. Between two of those, all that happens is the player's choice."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.engine import Action, Command, Position
from games.engine.visible import FACE_DOWN, VisibleTable


class Step(NamedTuple):
    """A move or a deal, and what the player saw as they chose it."""

    seq: int
    table: VisibleTable
    runs: Sequence[str]  # the suits that had been completed
    action: Action


class Stretch(NamedTuple):
    """The steps from the last new card to the next, without any that were undone on the way."""

    steps: list[Step]
    shown: VisibleTable  # after the last step
    is_first_sight: bool  # no stretch that was undone had shown the same card

    @property
    def actions(self) -> list[Action]:
        return [step.action for step in self.steps]

    @property
    def shows_cards(self) -> bool:
        return self.shown.unseen < self.steps[-1].table.unseen

    def leaves_at(self, plan: Sequence[Action]) -> int | None:
        """The index of the first step that is not the plan's."""
        pairs = enumerate(zip(self.actions, plan, strict=False))
        return next((n for n, (played, planned) in pairs if played != planned), None)


def stretches(positions: Iterable[Position], actions: Sequence[Action]) -> Iterator[Stretch]:
    """In the order played, undone or not. The last may end with the game, and show no card.

    `positions` has the opening, and the one after each action.
    """
    tables = [(VisibleTable.of(each), each["runs"]) for each in positions]
    line: list[Step] = []
    starts = [0]  # where each stretch begins in the line
    fewest = _unseen_counts(tables[0][0])
    for seq, action in enumerate(actions):
        if action is Command.UNDO:
            line.pop()
            if starts[-1] > len(line):
                starts.pop()
            continue
        line.append(step := Step(seq, *tables[seq], action))
        if (shown := tables[seq + 1][0]).unseen < step.table.unseen:
            before, fewest = fewest, list(map(min, fewest, _unseen_counts(shown)))
            yield Stretch(line[starts[-1] :], shown, is_first_sight=fewest != before)
            starts.append(len(line))
    if rest := line[starts[-1] :]:
        yield Stretch(rest, tables[-1][0], is_first_sight=True)


def _unseen_counts(table: VisibleTable) -> list[int]:
    return [table.stock, *(pile.count(FACE_DOWN) for pile in table.piles)]
