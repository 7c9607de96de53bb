"""A cheap player's eye: it rates each move from the face-up cards alone, one move ahead."""

from collections.abc import Iterator
from random import Random

from games.engine import Action, Command, Move
from games.engine.cards import KING
from games.engine.table import Table


def useful_moves(table: Table, sloppiness: float, random: Random) -> list[Move]:
    """Best first, as a player this sloppy sees it. Each one gains something, so none loop."""
    rated = [(worth + random.gauss(0, sloppiness), move) for worth, move in _rated(table)]
    return [move for _, move in sorted(rated, reverse=True)]


def way_to_deal(table: Table, random: Random) -> Iterator[Action]:
    """Fills any empty columns, then deals. Yields nothing once the stock is gone."""
    while table.stock and not table.can_deal:
        gap = [len(column) for column in table.columns].index(0)
        source = random.choice([i for i, column in enumerate(table.columns) if len(column) > 1])
        move = Move(source, 1, gap)
        table, _ = table.move(move)
        yield move
    if table.stock:
        yield Command.DEAL


def _rated(table: Table) -> Iterator[tuple[float, Move]]:
    for source, column in enumerate(table.columns):
        size = column.movable
        if not size:
            continue
        head, left = column.face_up[-size], column.face_up[:-size]
        is_placed = bool(left) and head.fits_on(left[-1])
        uncovers = 0 if left else 6 - len(column.face_down) / 2
        for target, other in enumerate(table.columns):
            move = Move(source, size, target)
            if target == source or not other.accepts(head):
                continue
            if not other:
                if size < len(column) and not is_placed:
                    yield uncovers + 2 * (head.rank == KING) - 8, move
            elif head.follows(other.face_up[-1]):
                yield uncovers + head.rank / 2 + 10, move
            elif not is_placed:
                yield uncovers + head.rank / 2, move
