"""A node is a table at which a plan could end. Those yet to be expanded wait in a binary heap."""

from typing import Any

import numpy as np

from games.engine.rules import COLUMNS
from games.search.jit import compiled, struct

ROOT = 0  # the node of staying put
NOT_TURNED = -1
NOT_VALUED = -(1 << 31)
_NODE_BITS = 17
MOST_NODES = 1 << _NODE_BITS

NODE = struct(
    table=(np.int16, COLUMNS),  # the number of each column's pile
    parent=np.int32,
    step=np.int16,  # from there, coded as a move; it may carry a whole sequence
    moves=np.int16,
    effort=np.int16,  # the cost of those moves
    waste=np.int16,  # those moves, less the joins in suit, which any win has to make
    gaps=np.int8,
    spare=np.int8,  # the gaps in hand as the first card turned, or NOT_TURNED
    turned=np.int8,  # cards
    removed=np.int8,  # full runs
    staleness=np.int8,  # it grows with how often other nodes have had its new piles
    cost=np.int32,  # of the piles and of the runs removed
    score=np.int32,  # what stopping here costs in all
    value=np.int32,  # the network's, or NOT_VALUED
    slot=np.int32,  # where the search's index holds it
    key=np.int64,
)
FRONTIER = struct(size=np.int64, heap=(np.int64, MOST_NODES))

Node = Any
Frontier = Any


@compiled
def push(frontier: Frontier, cost: int, node: int) -> None:
    heap, entry, place = frontier.heap, cost << _NODE_BITS | node, frontier.size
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
    return node_of(cheapest)


@compiled
def node_of(entry: int) -> int:
    return int(entry & (MOST_NODES - 1))
