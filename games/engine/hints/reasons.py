"""Why a hint is worth playing, in a player's words, and what else is worth a look."""

from games.engine.cards import KING
from games.engine.hints.layout import Layout, options
from games.engine.hints.piles import FACE_DOWN, Pile, rank, run_length
from games.engine.hints.search import best_plan
from games.engine.notation import Action, Move
from games.engine.view import Position

MOST_OTHERS = 3

_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", KING: "king"}


def explain(position: Position, hint: Action | None) -> str:
    if hint is None:
        return "The hint finds nothing useful to play."
    if not isinstance(hint, Move):
        return "Deal the next row: no move looks better."
    layout = Layout.of(position)
    if gain := _gain(layout, hint):
        return f"{gain}."
    plan = best_plan(layout)
    if plan.first == hint and plan.turns_a_card:
        return f"{_effect(layout, hint)}, on the way to turning a card."
    if layout.must_fill_gap and not layout.piles[hint.target]:
        return "Fills an empty column, as you must before a deal."
    return f"{_effect(layout, hint)}, on the way to a tidier table."


def other_moves(position: Position, hint: Action | None) -> dict[Move, str]:
    """Moves that gain something at once, best first, and at most one from each column."""
    layout = Layout.of(position)
    sources = {hint.source} if isinstance(hint, Move) else set()
    found = {}
    for source, size, target, *_ in sorted(options(layout.piles), key=lambda option: option[3]):
        move = Move(source, size, target)
        if source not in sources and (gain := _gain(layout, move)):
            sources.add(source)
            found[move] = f"{gain}."
    return dict(list(found.items())[:MOST_OTHERS])


def _gain(layout: Layout, move: Move) -> str | None:
    source, target = layout.piles[move.source], layout.piles[move.target]
    rest, joined = source[: -move.size], run_length(target + source[-move.size :])
    if joined == KING:
        return "Completes a run"
    gains = []
    if not rest:
        gains.append("empties a column")
    elif rest[-1] == FACE_DOWN:
        gains.append("turns a card")
    if joined > run_length(source):
        gains.append(f"makes a run of {joined} in one suit")
    return " and ".join(gains).capitalize() or None


def _effect(layout: Layout, move: Move) -> str:
    return f"Uncovers the {_last_rank(layout.piles[move.source][: -move.size])}"


def _last_rank(pile: Pile) -> str:
    return _RANK_NAMES.get(rank(pile[-1]), str(rank(pile[-1])))
