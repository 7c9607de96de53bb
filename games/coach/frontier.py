"""The stops that a search has yet to go on from, cheapest first: a binary heap."""

from typing import Any, TypeAlias

import numpy as np

from games.solver.jit import compiled

STOP_BITS = 17
MOST_STOPS = 1 << STOP_BITS

FRONTIER = np.dtype([("size", np.int64), ("heap", np.int64, MOST_STOPS)])

Frontier: TypeAlias = Any


@compiled
def push(frontier: Frontier, cost: int, stop: int) -> None:
    heap, entry, place = frontier.heap, cost << STOP_BITS | stop, frontier.size
    frontier.size += 1
    while place and heap[(place - 1) >> 1] > entry:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = entry


@compiled
def pop(frontier: Frontier) -> int:
    frontier.size -= 1
    heap, size = frontier.heap, frontier.size
    cheapest, entry, place = heap[0], heap[size], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += heap[child + 1] < heap[child]
        if entry <= heap[child]:
            break
        heap[place], place = heap[child], child
    heap[place] = entry
    return int(cheapest & (MOST_STOPS - 1))
