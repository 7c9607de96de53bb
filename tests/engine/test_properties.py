"""What holds in every position: along random walks, and at each step of the recorded games."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Command, Move, Refusal, Status, parse_action, position, snapshot
from games.engine.cards import full_run, pack
from games.engine.errors import GameOver
from tests.engine.helpers import RECORDED_GAMES, seeded, walks

EVERY_MOVE = [Move(*parts) for parts in product(range(10), range(1, 14), range(10))]


def all_cards_are_accounted_for(suits, state):
    table = state.table
    cards = [card for column in table.columns for card in column.face_down + column.face_up]
    cards += [card for suit in table.runs for card in full_run(suit)]
    assert len(cards) + len(table.stock) == 104
    assert Counter(cards) + Counter(table.stock) == Counter(pack(suits))


def nothing_is_left_to_tidy(suits, state):
    for column in state.table.columns:
        assert column.face_up or not column.face_down
        assert all(column.face_up[-13:] != full_run(suit) for suit in "SHDC")


def undo_restores_the_table(suits, state):
    for action in state.legal_actions():
        after = state.apply(action)
        if not after.is_over:
            undone = after.apply(Command.UNDO)
            assert undone.table == state.table
            assert undone.history == state.history[-59:]
            assert undone.seq == state.seq + 2


def a_snapshot_loses_nothing(suits, state):
    assert snapshot.load(snapshot.dump(state), state.seq, state.status) == state


INVARIANTS = [
    all_cards_are_accounted_for,
    nothing_is_left_to_tidy,
    undo_restores_the_table,
    a_snapshot_loses_nothing,
]


@pytest.mark.parametrize("invariant", INVARIANTS)
@seeded
@given(walk=walks())
def test_in_random_play(invariant, walk):
    suits, states = walk
    for state in states:
        invariant(suits, state)


@pytest.mark.parametrize("invariant", INVARIANTS)
def test_in_games_that_complete_runs(invariant):
    runs_seen = set()
    for suits, states in RECORDED_GAMES:
        for state in states:
            invariant(suits, state)
            runs_seen.add(len(state.table.runs))
    assert {0, 1, 7, 8} <= runs_seen


def answers(state):
    """The refusal, or None, for every move there is and the deal."""
    refusals = {}
    for action in [*EVERY_MOVE, Command.DEAL]:
        try:
            state.apply(action)
            refusals[action] = None
        except Refusal as refusal:
            refusals[action] = (refusal.code, refusal.detail)
    return refusals


@seeded
@given(walks())
def test_legal_actions_are_exactly_those_accepted(walk):
    state = walk[1][-1]
    accepted = [action for action, refusal in answers(state).items() if refusal is None]
    assert Counter(state.legal_actions()) == Counter(accepted)


@seeded
@given(walks(), st.randoms(use_true_random=True))
def test_unseen_cards_change_nothing_a_player_is_told(walk, random):
    state = walk[1][-1]
    table = state.table
    unseen = [*table.stock, *(card for column in table.columns for card in column.face_down)]
    random.shuffle(unseen)
    columns = tuple(
        replace(column, face_down=tuple(unseen.pop() for _ in column.face_down))
        for column in table.columns
    )
    twin = replace(state, table=replace(table, columns=columns, stock=tuple(unseen)))
    assert position(twin) == position(state)
    assert twin.legal_actions() == state.legal_actions()
    assert answers(twin) == answers(state)
    assert repr(twin) == repr(state)


def test_every_action_reads_back_from_its_text():
    for action in [*EVERY_MOVE, *Command]:
        assert parse_action(str(action)) == action


@pytest.mark.parametrize("status", [Status.RESIGNED, Status.EXPIRED])
def test_an_ended_game_keeps_its_score_and_takes_no_action(status):
    state = RECORDED_GAMES[0][1][5]
    ended = state.end(status)
    assert position(ended) == {**position(state), "status": status, "undos": 0}
    assert ended.legal_actions() == []
    for action in [*state.legal_actions(), Command.UNDO]:
        with pytest.raises(GameOver):
            ended.apply(action)
