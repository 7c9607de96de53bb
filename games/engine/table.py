"""Where all 104 cards are, and the rules for moving them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine.cards import KING, Cards, full_run
from games.engine.column import Column
from games.engine.errors import DoesNotFit, EmptyColumn, NotMovable, StockEmpty, gettext_noop
from games.engine.notation import Move
from games.engine.rules import COLUMNS, Rules


class Step(NamedTuple):
    """What a move or a deal did: enough to take it back."""

    move: Move | None  # None for a deal
    dealt: int  # cards taken from the stock
    cleared: tuple[int, ...]  # columns that lost a full run, left to right
    turned: tuple[int, ...]  # columns that turned a card face up


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[Column, ...]
    stock: Cards = field(repr=False)
    runs: tuple[str, ...] = ()  # the suit of each removed run, in order

    @classmethod
    def lay_out(cls, rules: Rules, cards: Cards) -> "Table":
        piles = (cards[i : rules.tableau_size : COLUMNS] for i in range(COLUMNS))
        columns = tuple(Column(pile[:-1], pile[-1:]) for pile in piles)
        return cls(columns, cards[rules.tableau_size :])

    @property
    def face_down(self) -> int:
        """How many cards lie face down in the columns."""
        return sum(len(column.face_down) for column in self.columns)

    @property
    def unseen(self) -> int:
        return self.face_down + len(self.stock)

    @property
    def suit_count(self) -> int:
        piles = (self.stock, *(column.face_down + column.face_up for column in self.columns))
        return len({card.suit for pile in piles for card in pile}.union(self.runs))

    @property
    def has_gap_to_fill(self) -> bool:
        """Whether an empty column blocks the deal: not when too few cards are left to fill it."""
        return not all(self.columns) and sum(map(len, self.columns)) >= COLUMNS

    @property
    def can_deal(self) -> bool:
        return bool(self.stock) and not self.has_gap_to_fill

    def legal_moves(self) -> Iterator[Move]:
        for source, column in enumerate(self.columns):
            for size in range(1, column.movable + 1):
                for target, other in enumerate(self.columns):
                    if target != source and other.accepts(column.face_up[-size]):
                        yield Move(source, size, target)

    def move(self, move: Move) -> tuple["Table", Step]:
        source, target = self.columns[move.source], self.columns[move.target]
        if not source:
            raise NotMovable(gettext_noop("That column has no cards to move."))
        if move.size > source.movable:
            raise NotMovable
        if move.source == move.target:
            raise DoesNotFit(gettext_noop("Those cards are already in that column."))
        if not target.accepts(source.face_up[-move.size]):
            raise DoesNotFit
        columns = list(self.columns)
        _carry(columns, move.source, move.size, move.target)
        return self._tidy(columns, move, dealt=0)

    def deal(self) -> tuple["Table", Step]:
        if not self.stock:
            raise StockEmpty
        if self.has_gap_to_fill:
            raise EmptyColumn
        row = self.stock[:COLUMNS]
        columns = [column.plus(row[i : i + 1]) for i, column in enumerate(self.columns)]
        return self._tidy(columns, None, dealt=len(row))

    def take_back(self, step: Step) -> "Table":
        """The table as it was before `step`, which must be the latest one."""
        columns, runs = list(self.columns), list(self.runs)
        for i in step.turned:
            columns[i] = columns[i].turned_down()
        for i in reversed(step.cleared):
            columns[i] = columns[i].plus(full_run(runs.pop()))
        row = tuple(column.face_up[-1] for column in columns[: step.dealt])
        for i in range(step.dealt):
            columns[i] = columns[i].minus(1)
        if step.move:
            _carry(columns, step.move.target, step.move.size, step.move.source)
        return Table(tuple(columns), row + self.stock, tuple(runs))

    def _tidy(self, columns: list[Column], move: Move | None, dealt: int) -> tuple["Table", Step]:
        """Remove the full runs, then turn up the cards left exposed."""
        cleared = tuple(i for i, column in enumerate(columns) if column.has_full_run)
        runs = self.runs + tuple(columns[i].face_up[-1].suit for i in cleared)
        for i in cleared:
            columns[i] = columns[i].minus(KING)
        turned = tuple(i for i, column in enumerate(columns) if column.is_exposed)
        for i in turned:
            columns[i] = columns[i].turned_up()
        return Table(tuple(columns), self.stock[dealt:], runs), Step(move, dealt, cleared, turned)


def _carry(columns: list[Column], source: int, size: int, target: int) -> None:
    columns[target] = columns[target].plus(columns[source].face_up[-size:])
    columns[source] = columns[source].minus(size)
