"""Each first sight of a card, set apart from what the player knew just before it.

The guarantee rests on this file: a `RevealContext` holds nothing that was still unseen. So the
cards of one action show one at a time: dealt cards from left to right, then those that they turn.
A card that is seen and then hidden by an undo counts once.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.engine import Action, Card, Cards, Command, GameState, Move
from games.engine.rules import COLUMNS
from games.engine.table import Table

RECENT_MOVES = 30

Piles = tuple[Cards, ...]  # the face-up cards of each column


class RevealContext(NamedTuple):
    column: int  # where the card is about to show
    dealt: bool  # or else turned
    before: Piles  # before the action
    piles: Piles  # now: the cards of one action show one at a time, dealt ones first
    face_down: tuple[int, ...]  # in each column, before the action
    stock: int  # cards in it, before the action
    moves: tuple[Move, ...]  # the latest since a deal or an undo, this action included
    next_dealt: Card | None  # the next card for this column, if an undone deal showed it


class Reveal(NamedTuple):
    context: RevealContext
    unseen: dict[Card, int]  # copies of each card not seen before, this one included
    card: Card


def reveals(opening: GameState, actions: Iterable[Action]) -> Iterator[list[Reveal]]:
    """For each action, the cards that it shows for the first time."""
    state, seen_cards = opening, _SeenCards(opening.table)
    moves: tuple[Move, ...] = ()
    for action in actions:
        before, state = state.table, state.apply(action)
        if isinstance(action, Move):
            moves = (*moves, action)[-RECENT_MOVES:]
        yield list(seen_cards.witness(before, state.table, moves, action))
        if not isinstance(action, Move):
            moves = ()


class _SeenCards:
    """Cards show in a fixed order, so the lowest that each pile has been says which are known."""

    def __init__(self, table: Table) -> None:
        self._stock = len(table.stock)
        self._face_down = [len(column.face_down) for column in table.columns]
        buried = (card for column in table.columns for card in column.face_down)
        self._unseen = Counter(sorted([*table.stock, *buried]))  # sorted, to forget their places

    def witness(
        self, before: Table, after: Table, moves: tuple[Move, ...], action: Action
    ) -> Iterator[Reveal]:
        if len(after.stock) < self._stock:
            self._stock = len(after.stock)
            yield from self._dealt(before, moves)
        turned = [i for i, c in enumerate(after.columns) if len(c.face_down) < self._face_down[i]]
        if turned:
            yield from self._turned(before, after, () if action is Command.DEAL else moves, turned)

    def _dealt(self, before: Table, moves: tuple[Move, ...]) -> Iterator[Reveal]:
        # Built from the table before the deal: a run removed by it would give a card away.
        context = _context(before, moves, dealt=True)
        piles = list(context.before)
        for i, card in enumerate(before.stock[:COLUMNS]):
            yield self._see(context._replace(column=i, piles=tuple(piles)), card)
            piles[i] += (card,)

    def _turned(
        self, before: Table, after: Table, moves: tuple[Move, ...], turned: list[int]
    ) -> Iterator[Reveal]:
        context = _context(before, moves, dealt=False)
        piles = [() if i in turned else column.face_up for i, column in enumerate(after.columns)]
        known_row = after.stock[: min(COLUMNS, len(after.stock) - self._stock)]
        for i in turned:
            self._face_down[i] -= 1
            next_dealt = known_row[i] if i < len(known_row) else None
            [card] = after.columns[i].face_up
            yield self._see(
                context._replace(column=i, piles=tuple(piles), next_dealt=next_dealt), card
            )
            piles[i] = (card,)

    def _see(self, context: RevealContext, card: Card) -> Reveal:
        reveal = Reveal(context, dict(self._unseen), card)
        self._unseen[card] -= 1
        if not self._unseen[card]:
            del self._unseen[card]
        return reveal


def _context(before: Table, moves: tuple[Move, ...], *, dealt: bool) -> RevealContext:
    piles = tuple(column.face_up for column in before.columns)
    face_down = tuple(len(column.face_down) for column in before.columns)
    return RevealContext(0, dealt, piles, piles, face_down, len(before.stock), moves, None)
