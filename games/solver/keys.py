"""A grid's hash: the sum of a number for each run, so that a move changes only a few terms."""

from games.engine.rules import COLUMNS
from games.solver.grid import Grid, depth, run_at, top
from games.solver.jit import compiled
from games.solver.runs import FLOOR, continues, decode_move, head, length, make_run, tail

_SCRAMBLE = 0x2545F4914F6CDD1D
_RESCRAMBLE = 0x5851F42D4C957F2D


@compiled
def key_of(grid: Grid) -> int:
    key = (grid.deals + 1) * _SCRAMBLE  # A won grid must not get 0, which marks an unused slot.
    column, level = -1, 0
    for i in range(grid.starts[COLUMNS]):
        run = run_at(grid, i)
        if run == FLOOR:
            column, level = column + 1, 0
        else:
            level += 1
            key += _term(column, level, run)
    return int(key)


@compiled
def key_after(grid: Grid, code: int) -> int:
    """The key after a move that completes no run."""
    source, size, target = decode_move(code)
    run, level = top(grid, source), depth(grid, source)
    key = grid.key - _term(source, level, run)
    if size < length(run):
        key += _term(source, level, make_run(head(run), tail(run) + size))

    carried = make_run(tail(run) + size - 1, tail(run))
    below, level = top(grid, target), depth(grid, target)
    if continues(carried, below):
        joined = make_run(head(below), tail(run))
        return int(key - _term(target, level, below) + _term(target, level, joined))
    return int(key + _term(target, level + 1, carried))


@compiled
def _term(column: int, level: int, run: int) -> int:
    bits = (column << 24 | level << 16 | run) * _SCRAMBLE
    bits = (bits ^ bits >> 32) * _RESCRAMBLE
    return bits ^ bits >> 29
