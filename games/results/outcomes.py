"""How far a game got, and which of two got further."""

from typing import TypedDict

from games.engine import GameState, Status

_OVER_ANY_HIDDEN, _OVER_ANY_MOVES = 100, 100_000


class Outcome(TypedDict):
    won: bool
    runs: int
    hidden: int
    moves: int


class HouseResult(Outcome):
    level: str
    merit: int


def merit(result: Outcome) -> tuple[int, int, int]:
    """Higher is better. Unlike on a board, moves part only wins, so that stopping never gains."""
    return result["runs"], -result["hidden"], -result["moves"] if result["won"] else 0


def merit_number(result: Outcome) -> int:
    """`merit` as one number, for a client to compare."""
    runs, hidden, moves = merit(result)
    return ((runs + 1) * _OVER_ANY_HIDDEN + hidden) * _OVER_ANY_MOVES + moves


def outcome_of(end: GameState) -> Outcome:
    runs, hidden = len(end.table.runs), end.table.face_down
    return {"won": end.status is Status.WON, "runs": runs, "hidden": hidden, "moves": end.seq}
