"""Coaching's moments as a reader gets them.

Only a moment's place and its better plan are stored. Its cost comes from the graph and its reason
from the game, so the three always agree, and the reason is in the reader's language.
"""

import json
from typing import NamedTuple

from games.engine import Action, parse_action
from games.engine.undos import unwind_undos
from games.engine.visible import VisibleTable
from games.play import vault
from games.play.models import Game
from games.reviews.models import Coaching
from games.reviews.reasons import ADVICE, compare, up_to_a_new_card

_DIGITS = 3


class ExplainedMoment(NamedTuple):
    seq: int
    played: str
    line: str  # `played`, and what followed it up to the next new card
    better: str
    cost: float
    theme: str
    reason: str
    advice: str
    columns: list[int]


def moments_of(coaching: Coaching, viewer: vault.Viewer) -> list[ExplainedMoment]:
    """The dearest first. An earlier release may have named a move that the graph does not blame."""
    plans = {each["seq"]: each["better"] for each in coaching.moments_for(viewer)}
    costs = {seq: _fall(coaching, seq) for seq in plans}
    blamed = sorted((seq for seq in plans if costs[seq] > 0), key=costs.__getitem__, reverse=True)
    if not blamed or not (game := coaching.game):
        return []
    actions = [parse_action(move.action) for move in vault.moves_of(game, viewer, range(game.seq))]
    kept = unwind_undos(actions).kept
    return [
        _explain(game, viewer, seq, [actions[n] for n in kept if n >= seq], plans[seq], costs[seq])
        for seq in blamed
    ]


def _fall(coaching: Coaching, seq: int) -> float:
    chances, luck = coaching.chances, coaching.luck
    return float(round(chances[seq] - chances[seq + 1] + luck[seq + 1], _DIGITS))


def _explain(
    game: Game, viewer: vault.Viewer, seq: int, onward: list[Action], better: str, cost: float
) -> ExplainedMoment:
    [frame] = json.loads(vault.frames_of(game, viewer, range(seq, seq + 1)))
    start = VisibleTable.of(frame)
    line = up_to_a_new_card(start, onward)
    theme, reason, columns = compare(start, list(map(parse_action, better.split())), line)
    played, advice = " ".join(map(str, line)), str(ADVICE[theme])
    return ExplainedMoment(seq, str(line[0]), played, better, cost, theme, reason, advice, columns)
