"""Why a hint is worth playing, in a player's words, and what else is worth a look."""

from typing import NamedTuple

from games.engine.cards import KING
from games.engine.hints.moves import options
from games.engine.hints.planner import choose
from games.engine.hints.search import ScoredPlan, best_plan
from games.engine.notation import Action, Move, parse_action
from games.engine.view import Position
from games.engine.visible import FACE_DOWN, VisibleTable, rank, run_length

MOST_OTHERS = 3

_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", KING: "king"}


class ExplainedHint(NamedTuple):
    action: Action | None
    reason: str
    others: dict[Move, str]  # each with its reason, best first


def plan_hint(position: Position, stored: str | None = None) -> ExplainedHint:
    """`stored` is a hint already given in this position, as text: empty if there was none."""
    if stored is None:
        table = VisibleTable.of(position)
        plan = best_plan(table)
        action = choose(table, plan)
    else:
        plan, action = None, parse_action(stored) if stored else None
    return ExplainedHint(action, explain(position, action, plan), other_moves(position, action))


def explain(position: Position, hint: Action | None, plan: ScoredPlan | None = None) -> str:
    if hint is None:
        return "The hint finds nothing useful to play."
    if not isinstance(hint, Move):
        return "Press the pile to deal. No move looks better."
    table = VisibleTable.of(position)
    if gain := _gain(table, hint):
        return f"{gain}."
    plan, uncovered = plan or best_plan(table), rank(table.piles[hint.source][-hint.size - 1])
    effect = f"Uncovers the {_RANK_NAMES.get(uncovered, uncovered)}"
    if plan.first == hint and plan.turns_a_card:
        return f"{effect}, on the way to turning a card."
    if table.must_fill_gap and not table.piles[hint.target]:
        return "Fills an empty column, as you must before a deal."
    return f"{effect}, on the way to a tidier table."


def other_moves(position: Position, hint: Action | None) -> dict[Move, str]:
    """Moves that gain something at once, best first, and at most one from each column."""
    table = VisibleTable.of(position)
    sources = {hint.source} if isinstance(hint, Move) else set()
    found = {}
    for source, size, target, *_ in sorted(options(table.piles), key=lambda option: option[3]):
        move = Move(source, size, target)
        if source not in sources and (gain := _gain(table, move)):
            sources.add(source)
            found[move] = f"{gain}."
    return dict(list(found.items())[:MOST_OTHERS])


def _gain(table: VisibleTable, move: Move) -> str | None:
    source, target = table.piles[move.source], table.piles[move.target]
    rest, joined = source[: -move.size], run_length(target + source[-move.size :])
    if joined == KING:
        return "Completes a suit"
    gains = []
    if not rest:
        gains.append("empties a column")
    elif rest[-1] == FACE_DOWN:
        gains.append("turns a card")
    if joined > run_length(source):
        gains.append(f"makes a run of {joined} in one suit")
    return " and ".join(gains).capitalize() or None
