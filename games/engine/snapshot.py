"""A table and its undo history as text, so that a move need not replay the whole game.

Three lines: the columns (`face down/face up`, joined by `|`), the stock and removed runs,
and the steps (`move or cards dealt/cleared columns/turned columns`). It holds hidden cards.
"""

from functools import lru_cache

from games.engine.cards import format_cards, parse_cards
from games.engine.column import Column
from games.engine.notation import Move, parse_action
from games.engine.rules import Status
from games.engine.state import GameState
from games.engine.table import Step, Table

# Nearly all of the columns and the 60 steps read and written for a move were seen a move earlier.
_CACHE_SIZE = 8192


def dump(state: GameState) -> str:
    table = state.table
    columns = (f"{format_cards(c.face_down)}/{format_cards(c.face_up)}" for c in table.columns)
    return "\n".join(
        (
            "|".join(columns),
            f"{format_cards(table.stock)}/{''.join(table.runs)}",
            " ".join(map(_dump_step, state.history)),
        )
    )


# A move's answer reads what the move has just written, and the next move reads it again.
@lru_cache(2048)
def load(text: str, seq: int, status: Status) -> GameState:
    columns, piles, steps = text.split("\n")
    stock, runs = piles.split("/")
    table = Table(tuple(map(_load_column, columns.split("|"))), parse_cards(stock), tuple(runs))
    return GameState(table, seq, tuple(map(_load_step, steps.split())), status)


@lru_cache(_CACHE_SIZE)
def _load_column(text: str) -> Column:
    face_down, face_up = text.split("/")
    return Column(parse_cards(face_down), parse_cards(face_up))


@lru_cache(_CACHE_SIZE)
def _dump_step(step: Step) -> str:
    cleared, turned = ("".join(map(str, columns)) for columns in (step.cleared, step.turned))
    return f"{step.move or step.dealt}/{cleared}/{turned}"


@lru_cache(_CACHE_SIZE)
def _load_step(text: str) -> Step:
    action, cleared, turned = text.split("/")
    effects = tuple(map(int, cleared)), tuple(map(int, turned))
    if action.isdigit():
        return Step(None, int(action), *effects)
    move = parse_action(action)
    assert isinstance(move, Move)
    return Step(move, 0, *effects)
