"""What the table claims about the end of a game, held to the engine."""

import json
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from games.engine import Command, GameState, Move, Rules, Status, parse_action, position, shuffle
from tests.engine.helpers import RECORDED_GAMES

# Of tables searched. The engine is slow, so this is less than the table's own.
BOUND = 40


def stockless_states():
    """Along random games, and along recorded ones with a few random moves thrown in."""
    random = Random(0)
    for seed in range(45):
        state = GameState.start(Rules.CLASSIC, shuffle(str(seed), (1, 2, 4)[seed % 3]))
        while state.seq < 70 and (actions := state.legal_actions()):
            hurry = Command.DEAL in actions and random.random() < 0.2
            state = state.apply(Command.DEAL if hurry else random.choice(actions))
            if not state.table.stock and state.seq % 7 == 0:
                yield state
    for _, states in RECORDED_GAMES:
        for state in states[-30:-1:5]:
            yield state
            for _ in range(3):
                if actions := state.legal_actions():
                    state = state.apply(random.choice(actions))
            yield state


def outlook(start):
    """Progress is a move that turns a card, removes a run, or cannot be played backwards."""
    tables, seen = [start], {frozenset(Counter(start.columns).items())}
    for table in tables:
        for move in table.legal_moves():
            after, step = table.move(move)
            back = Move(move.target, move.size, move.source)
            if step.turned or step.cleared or back not in after.legal_moves():
                return "progress"
            if (key := frozenset(Counter(after.columns).items())) not in seen:
                seen.add(key)
                tables.append(after)
        if len(tables) > BOUND:
            return "unknown"
    return "dead"


@pytest.fixture(scope="module")
def judged(node):
    states = list(stockless_states())
    script = Path(__file__).with_name("endgames.js")
    given = json.dumps({"positions": list(map(position, states)), "bound": BOUND})
    printed = subprocess.check_output([node, script], input=given, text=True, timeout=120)
    return list(zip(states, json.loads(printed), strict=True))


def test_a_dead_end_is_claimed_exactly_where_the_engine_finds_no_progress(judged):
    met = Counter()
    for state, answer in judged:
        truth = "early or over" if state.is_over or state.table.stock else outlook(state.table)
        assert answer["dead"] == (truth == "dead")
        met[truth] += bool(state.legal_actions())

    assert min(met["dead"], met["progress"]) > 10
    assert met["unknown"]


def test_the_last_joins_win_and_are_all_of_one_suit(judged):
    offered = [(state, answer["joins"]) for state, answer in judged if answer["joins"]]
    for state, joins in offered:
        assert not state.table.unseen
        for move in map(parse_action, joins):
            ends = [state.table.columns[i].face_up[-1] for i in (move.source, move.target)]
            assert ends[0].suit == ends[1].suit
            state = state.apply(move)
        assert state.status is Status.WON
    assert len(offered) > 5
