"""What a hint says of a move is what the engine does with it."""

import re

from hypothesis import given

from games.engine import Move, position, suggest
from games.engine.hints.reasons import explain, other_moves
from tests.engine.helpers import seeded, walks

RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13}


def assert_true(reason, state, move):
    before, after = state.table, state.apply(move).table
    source, target = after.columns[move.source], after.columns[move.target]
    said = reason.lower()
    assert ("completes" in said) == (after.runs != before.runs)
    if "completes" in said:
        return
    assert ("turns a card" in said) == (after.face_down < before.face_down)
    assert ("empties" in said) == (not source)
    if length := re.search(r"run of (\d+)", said):
        assert target.movable == int(length[1]) > move.size
    if card := re.search(r"uncovers the (\w+)", said):
        assert source.face_up[-1].rank == (RANKS.get(card[1]) or int(card[1]))
    if "fills" in said:
        assert before.has_gap_to_fill
        assert not before.columns[move.target]


@seeded
@given(walks())
def test_reasons_are_true(walk):
    state = next((state for state in reversed(walk[1]) if not state.is_over), None)
    if state is None:
        return
    seen = position(state)
    hint = suggest(seen)
    reasons = other_moves(seen, hint)
    assert hint not in reasons
    if isinstance(hint, Move):
        reasons[hint] = explain(seen, hint)
    for move, reason in reasons.items():
        assert_true(reason, state, move)
