"""Why a hint is worth playing, and what else is worth a look."""

from enum import Enum, auto
from typing import NamedTuple

from games.engine.cards import KING
from games.engine.hints.moves import options
from games.engine.hints.planner import choose
from games.engine.hints.search import ScoredPlan, best_plan
from games.engine.notation import Action, Move, parse_action
from games.engine.view import Position
from games.engine.visible import FACE_DOWN, VisibleTable, rank, run_length

MOST_OTHERS = 3


class Effect(Enum):
    NOTHING_LEFT = auto()
    DEALS = auto()
    COMPLETES_SUIT = auto()
    EMPTIES_COLUMN = auto()
    TURNS_CARD = auto()
    MAKES_RUN = auto()
    FILLS_COLUMN = auto()
    LEADS_TO_TURN = auto()
    LEADS_TO_ORDER = auto()


class Reason(NamedTuple):
    """Facts, which a caller can put into any language."""

    effect: Effect
    run: int = 0  # the length of the longer run that it makes, if it does
    uncovered: int = 0  # the rank that it uncovers, if it gains nothing at once


class ExplainedHint(NamedTuple):
    action: Action | None
    reason: Reason
    others: dict[Move, Reason]  # best first


def plan_hint(position: Position, stored: str | None = None) -> ExplainedHint:
    """`stored` is a hint already given in this position, as text: empty if there was none."""
    if stored is None:
        table = VisibleTable.of(position)
        plan = best_plan(table)
        action = choose(table, plan)
    else:
        plan, action = None, parse_action(stored) if stored else None
    return ExplainedHint(action, explain(position, action, plan), other_moves(position, action))


def explain(position: Position, hint: Action | None, plan: ScoredPlan | None = None) -> Reason:
    if hint is None:
        return Reason(Effect.NOTHING_LEFT)
    if not isinstance(hint, Move):
        return Reason(Effect.DEALS)
    table = VisibleTable.of(position)
    if gain := _gain(table, hint):
        return gain
    plan, uncovered = plan or best_plan(table), rank(table.piles[hint.source][-hint.size - 1])
    if plan.first == hint and plan.turns_a_card:
        return Reason(Effect.LEADS_TO_TURN, uncovered=uncovered)
    if table.must_fill_gap and not table.piles[hint.target]:
        return Reason(Effect.FILLS_COLUMN)
    return Reason(Effect.LEADS_TO_ORDER, uncovered=uncovered)


def other_moves(position: Position, hint: Action | None) -> dict[Move, Reason]:
    """Moves that gain something at once, best first, and at most one from each column."""
    table = VisibleTable.of(position)
    sources = {hint.source} if isinstance(hint, Move) else set()
    found = {}
    for source, size, target, *_ in sorted(options(table.piles), key=lambda option: option[3]):
        move = Move(source, size, target)
        if source not in sources and (gain := _gain(table, move)):
            sources.add(source)
            found[move] = gain
    return dict(list(found.items())[:MOST_OTHERS])


def _gain(table: VisibleTable, move: Move) -> Reason | None:
    source, target = table.piles[move.source], table.piles[move.target]
    rest, joined = source[: -move.size], run_length(target + source[-move.size :])
    if joined == KING:
        return Reason(Effect.COMPLETES_SUIT)
    run = joined if joined > run_length(source) else 0
    if not rest:
        return Reason(Effect.EMPTIES_COLUMN, run)
    if rest[-1] == FACE_DOWN:
        return Reason(Effect.TURNS_CARD, run)
    return Reason(Effect.MAKES_RUN, run) if run else None
