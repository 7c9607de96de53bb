"""The house on a board: four marks to measure a game against, with no rank and no points."""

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


def house_result(level: str, end: GameState) -> HouseResult:
    return {"level": level, **outcome_of(end)}
