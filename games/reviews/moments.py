"""The moves to learn from, as a reader gets them.

Only a moment's place and its better plan are stored. Its cost comes from the graph and its reason
from the game, so the three always agree, and the reason is in the reader's language.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.coach.graph import ALWAYS_NAMED, DIGITS, MOST_MOMENTS
from games.engine import Action, parse_action
from games.engine.hints.search import best_line_without
from games.engine.undos import unwind_undos
from games.engine.visible import VisibleTable
from games.play import vault
from games.play.models import Game
from games.reviews.models import Coaching, Grade
from games.reviews.reasons import ADVICE, compare, up_to_a_new_card
from plumbing.subprocesses import in_subprocess


class ExplainedMoment(NamedTuple):
    seq: int
    played: str
    line: str  # `played`, and what followed it up to the next new card
    better: str
    cost: float | None  # Only coaching measures it.
    theme: str
    reason: str
    advice: str
    columns: list[int]


def moments_of(coaching: Coaching, viewer: vault.Viewer) -> list[ExplainedMoment]:
    """The dearest first."""
    plans = _blamed_plans(coaching, viewer)
    if not plans or not (game := coaching.game):
        return []
    moments = explain(game, viewer, plans)
    return [moment._replace(cost=_fall(coaching, moment.seq)) for moment in moments]


def mistakes_in(game: Game, viewer: vault.Viewer) -> list[ExplainedMoment]:
    """Those of its coaching, or until it has any, those that were plain at a quick look."""
    if coaching := Coaching.objects.filter(game=game).exclude(chances=[]).first():
        return moments_of(coaching, viewer)
    graded = Grade.objects.filter(game=game).first()
    return explain(game, viewer, _plans(graded.mistakes_for(viewer))) if graded else []


def _blamed_plans(coaching: Coaching, viewer: vault.Viewer) -> dict[int, Sequence[Action]]:
    """By seq, the dearest first.

    Release 0.2.0 could name a move that its graph does not blame, and leave out the largest fall.
    The hint planner gives the plan for that one, since stored coaching must open at once.
    """
    plans = _plans(coaching.moments_for(viewer))
    falls = {seq - 1: _fall(coaching, seq - 1) for seq in coaching.stood[1:]}
    worst = max(falls, key=lambda seq: (falls[seq], seq in plans), default=0)
    if (game := coaching.game) and worst not in plans and falls.get(worst, 0) >= ALWAYS_NAMED:
        [played] = vault.moves_of(game, viewer, range(worst, worst + 1))
        table = _table_at(game, viewer, worst)
        plans[worst] = in_subprocess(best_line_without, table, parse_action(played.action))
    blamed = [seq for seq in plans if plans[seq] and falls.get(seq, 0) > 0]
    return {seq: plans[seq] for seq in sorted(blamed, key=lambda n: -falls[n])[:MOST_MOMENTS]}


def _plans(stored: Sequence[dict[str, Any]]) -> dict[int, Sequence[Action]]:
    return {each["seq"]: list(map(parse_action, each["better"].split())) for each in stored}


def _fall(coaching: Coaching, seq: int) -> float:
    chances, luck = coaching.chances, coaching.luck
    return float(round(chances[seq] - chances[seq + 1] + luck[seq + 1], DIGITS))


def _table_at(game: Game, viewer: vault.Viewer, seq: int) -> VisibleTable:
    return VisibleTable.of(vault.position_at(game, viewer, seq))


def explain(
    game: Game, viewer: vault.Viewer, plans: dict[int, Sequence[Action]]
) -> list[ExplainedMoment]:
    """Without their costs."""
    actions = [parse_action(move.action) for move in vault.moves_of(game, viewer, range(game.seq))]
    kept, moments = unwind_undos(actions).kept, []
    for seq, better in plans.items():
        start = _table_at(game, viewer, seq)
        line = up_to_a_new_card(start, [actions[n] for n in kept if n >= seq])
        theme, reason, columns = compare(start, better, line)
        theirs, ours = " ".join(map(str, line)), " ".join(map(str, better))
        advice = str(ADVICE[theme])
        moments.append(
            ExplainedMoment(seq, str(line[0]), theirs, ours, None, theme, reason, advice, columns)
        )
    return moments
