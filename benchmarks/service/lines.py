"""Games of any length on the players' deal."""

import json
from functools import cache
from random import Random

from games.engine import Command, parse_action, read_record
from tests.harness.players import LINE, SEED, SUITS

# The most that the site allows in a game.
MAX_ACTIONS = 20_000

_DEAL = {"suits": SUITS, "seed": SEED}


@cache
def long_line(length: int) -> list[str]:
    """Half a win, then legal moves at random: a repeated pair would compress to nothing."""
    line, random = LINE[: min(length, len(LINE) // 2)], Random(0)
    *_, state = read_record({**_DEAL, "actions": line}).states()
    while len(line) < length:
        action = str(random.choice([*state.table.legal_moves()] or [Command.UNDO]))
        state = state.apply(parse_action(action))
        line.append(action)
    return line


def record_file(line: list[str]) -> str:
    return json.dumps({**_DEAL, "actions": " ".join(line)})
