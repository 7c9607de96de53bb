"""The exhaustive search, against a plain one that uses the engine's own moves."""

from random import Random

from games.engine import GameState, Status
from games.solver import Prospect, solve
from games.solver.budget import Budget
from games.solver.proof import run_proof
from tests.solver.helpers import AMPLE, drawn, opening, wander

MOST_TABLES = 300


def plain_prospect(start):
    seen, queue = {start.table}, [start.table]
    for table in queue:
        if len(seen) > MOST_TABLES:
            return Prospect.UNKNOWN
        state = GameState(table)
        for after in map(state.apply, state.legal_actions()):
            if after.status is Status.WON:
                return Prospect.WINNABLE
            if after.table not in seen:
                seen.add(after.table)
                queue.append(after.table)
    return Prospect.LOST


def test_dead_ends_of_random_play_are_lost():
    dead_ends = 0
    for seed in range(20):
        walk = wander(opening(str(seed), 4), Random(seed), 150)
        state = next((state for state in walk if not state.table.stock), None)
        if state and plain_prospect(state) is Prospect.LOST:
            dead_ends += 1
            assert solve(state, AMPLE).prospect is Prospect.LOST
    assert dead_ends >= 5


def test_no_position_on_a_winning_line_is_lost():
    state = opening("b", 4)
    for action in solve(state, AMPLE, shorten=False).line:
        assert run_proof(state.table, 2000, Budget(AMPLE, None)).prospect is not Prospect.LOST
        state = state.apply(action)


def test_a_search_that_runs_out_of_room_proves_nothing():
    assert run_proof(opening("a", 4).table, 100, Budget(AMPLE, None)).prospect is Prospect.UNKNOWN


def test_a_face_down_parent_is_not_part_of_the_run():
    state = drawn("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", "2S | AS")
    assert len(solve(state, AMPLE).line) == 3
