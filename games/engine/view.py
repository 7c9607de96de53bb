"""What a player may see. Every response, page and hint is built from `position` alone."""

from typing import TypedDict

from games.engine.state import GameState


class ColumnView(TypedDict):
    hidden: int
    cards: list[str]


class Position(TypedDict):
    status: str
    seq: int
    score: int
    stock: int
    runs: list[str]
    undos: int
    columns: list[ColumnView]


def position(state: GameState) -> Position:
    return {
        "status": state.status.value,
        "seq": state.seq,
        "score": state.score,
        "stock": len(state.table.stock),
        "runs": list(state.table.runs),
        "undos": len(state.history),
        "columns": [
            {"hidden": len(column.face_down), "cards": [str(card) for card in column.face_up]}
            for column in state.table.columns
        ],
    }
