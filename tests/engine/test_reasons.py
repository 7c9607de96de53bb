"""What a hint says of a move is what the engine does with it."""

import pickle
import re

from hypothesis import given

from games.api.hint_words import in_words
from games.engine import GameState, Move, Rules, position, shuffle, suggest
from games.engine.hints import plan_hint, search
from games.engine.hints.reasons import Effect, Reason
from games.engine.visible import VisibleTable
from tests.engine.helpers import seeded, walks

RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13}


def assert_true(reason, state, move):
    before, after = state.table, state.apply(move).table
    source, target = after.columns[move.source], after.columns[move.target]
    said = in_words(reason)
    assert ("completes" in said) == (after.runs != before.runs)
    if "completes" in said:
        return
    assert ("turns up a card" in said) == (after.face_down < before.face_down)
    assert ("empties" in said) == (not source)
    if length := re.search(r"run: (\d+)", said):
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
    hint = plan_hint(position(state))
    assert hint.action not in hint.others
    if isinstance(hint.action, Move):
        assert_true(hint.reason, state, hint.action)
    for move, reason in hint.others.items():
        assert_true(reason, state, move)


def hinted_positions():
    state = GameState.start(Rules.CLASSIC, shuffle("42", 4))
    for _ in range(25):
        yield position(state)
        state = state.apply(suggest(position(state)))


def test_a_stored_hint_is_explained_as_it_was_when_planned():
    for seen in hinted_positions():
        hint = plan_hint(seen)
        assert hint.action == suggest(seen)
        assert pickle.loads(pickle.dumps(hint)) == plan_hint(seen, str(hint.action))


def test_a_stored_hint_stands_whatever_the_planner_would_say_now():
    seen = next(hinted_positions())

    assert plan_hint(seen, "deal")[:2] == ("deal", Reason(Effect.DEALS))
    assert plan_hint(seen, "")[:2] == (None, Reason(Effect.NOTHING_LEFT))


def test_a_hint_and_its_reason_take_one_search_of_the_position(monkeypatch):
    positions, searched, real = list(hinted_positions()), [], search.better_plans
    monkeypatch.setattr(search, "better_plans", lambda table: searched.append(table) or real(table))

    reasons = [plan_hint(seen).reason for seen in positions]

    assert any(reason.uncovered for reason in reasons)
    assert searched == [VisibleTable.of(seen) for seen in positions]
