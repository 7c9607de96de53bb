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


def merit(result: Outcome) -> int:
    """Higher is better: most runs, fewest hidden cards, and then for a win, fewest moves.

    Unlike on a board, the moves of a loss do not count, so that stopping early never gains.
    """
    progress = (result["runs"] + 1) * _OVER_ANY_HIDDEN - result["hidden"]
    return progress * _OVER_ANY_MOVES - result["moves"] * result["won"]


def outcome_of(end: GameState) -> Outcome:
    runs, hidden = len(end.table.runs), end.table.face_down
    return {"won": end.status is Status.WON, "runs": runs, "hidden": hidden, "moves": end.seq}
