"""The little that is kept of a game to compare it with the others on its deal."""

from typing import TypedDict

from games.engine.rules import RUNS_TO_WIN
from games.fairplay.signals.line import PrunedLine
from games.fairplay.signals.log import Log

# Several times any line worth copying; it bounds what is stored.
_LONGEST_LINE = 600


class Summary(TypedDict):
    won: bool
    actions: int
    length: int  # of the line
    exploring_undos: int
    # One entry for each table that the line reached without a hint.
    tables: list[int]  # hashes
    seqs: list[int]
    times: list[float]  # when first reached, in seconds since the game began


def summarise(log: Log) -> Summary:
    line = PrunedLine(log)
    game, hashes = line.game, line.hashes
    first_reached = {hashes[played.seq]: played.turn.at for played in reversed(game)}
    own = [played.seq for played in line.turns if line.is_own(played)][:_LONGEST_LINE]
    return {
        "won": bool(game) and len(game[-1].table.runs) == RUNS_TO_WIN,
        "actions": len(game),
        "length": len(line.turns),
        "exploring_undos": line.exploring_undos(),
        "tables": [hashes[seq] for seq in own],
        "seqs": own,
        "times": [round(first_reached[hashes[seq]], 3) for seq in own],
    }
