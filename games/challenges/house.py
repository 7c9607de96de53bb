"""The house on a board: four marks to measure a game against, with no rank and no points."""

from typing import TypedDict

from games.engine import GameState, Status


class HouseResult(TypedDict):
    level: str
    won: bool
    runs: int
    hidden: int
    moves: int


def house_result(level: str, end: GameState) -> HouseResult:
    runs, hidden = len(end.table.runs), end.table.face_down
    won = end.status is Status.WON
    return {"level": level, "won": won, "runs": runs, "hidden": hidden, "moves": end.seq}
