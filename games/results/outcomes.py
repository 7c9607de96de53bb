"""How far a game got, and which of two got further."""

from typing import TypedDict

from games.engine import GameState, Status


class Outcome(TypedDict):
    won: bool
    runs: int
    hidden: int
    moves: int


class HouseResult(Outcome):
    level: str


def merit(result: Outcome) -> tuple[int, int, int]:
    """Higher is better. Unlike on a board, moves part only wins, so that stopping never gains."""
    return result["runs"], -result["hidden"], -result["moves"] if result["won"] else 0


def outcome_of(end: GameState) -> Outcome:
    runs, hidden = len(end.table.runs), end.table.face_down
    return {"won": end.status is Status.WON, "runs": runs, "hidden": hidden, "moves": end.seq}
