"""The solver's own rules and running totals, against the engine and against a fresh count."""

from random import Random

import pytest

from games.engine import SUIT_COUNTS, GameState, Rules
from games.search.moves import EVERY
from games.solver import DEFAULT, proof, solve
from games.solver.beam import advance
from games.solver.beam_state import BeamConfig, new_beam
from games.solver.grid import encode_table
from games.solver.result import line_to
from tests.solver.helpers import AMPLE, opening, play, wander


def layout(grid):
    return grid["deals"], tuple(grid["runs"][: grid["starts"][-1]])


def encoded(state):
    return layout(encode_table(state.table)[0][0])


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_exhaustive_search_tries_what_the_engine_allows(rules, suits):
    start = opening("c", suits, rules)
    line = solve(start, AMPLE, shorten=False).line
    states = [play(start, line[:kept]) for kept in range(0, len(line) - 1, 2)]
    for state in [*states, *wander(start, Random(suits), 60)]:
        search = proof.new_proof(state.table, 100)
        proof.explore(search, 1)
        found = {layout(grid) for grid in search.grids[1 : search.counts["found"].item()]}
        allowed = {encoded(state.apply(action)) for action in state.legal_actions()}
        if state.table.stock or all(state.table.columns):
            assert found == allowed
        else:
            assert found <= allowed
            assert set(map(unordered, found)) | {unordered(encoded(state))} >= set(
                map(unordered, allowed)
            )


def unordered(grid_layout):
    """The columns, whichever places they stand in."""
    columns = []
    for run in grid_layout[1]:
        if run:
            columns[-1].append(run)
        else:
            columns.append([])
    return tuple(sorted(map(tuple, columns)))


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_running_totals_match_a_fresh_count(suits):
    start, config = opening("d", suits, Rules.BICYCLE), BeamConfig(DEFAULT, 20, 3, EVERY)
    beam = new_beam(start.table, config)
    checked = 0
    while advance(beam, 100) and beam.status["grids"].item():
        grid = beam.layers[beam.status["layers"].item() & 1, 0]
        state = play(GameState(start.table), line_to(beam.trail, grid["step"]))
        fresh = new_beam(state.table, config)
        advance(fresh, 0)
        assert layout(grid) == encoded(state)
        assert grid[["loose", "mess", "key"]] == fresh.layers[0, 0][["loose", "mess", "key"]]
        checked += 1
    assert checked >= 10
