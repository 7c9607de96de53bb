"""Games against the shuffle, kept as samples: the nodes chosen, and how each turned out."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from games.coach.evaluation import heads_for
from games.coach.features import MOST_ACTIVE, game_features, pile_features, table_features
from games.coach.network import VALUE_BITS, Weights
from games.coach.nodes import Node
from games.coach.params import SearchParams
from games.coach.playout import follow, is_over, shuffles, stop_of
from games.coach.search import search
from games.coach.state import SearchState, get_table, new_state, set_table
from games.coach.training.luck import luck_at
from games.engine.cards import KING, PACK_SIZE, pack
from games.engine.rules import COLUMNS, RUNS_TO_WIN, Rules
from games.engine.visible import FACE_DOWN, VisibleTable, encode_card
from games.search.jit import Array, compiled, kernel, struct

MOST_SAMPLES = 256  # from one game
LOSS_REWARD = 0.1  # with every card turned

# Some games begin carelessly, since the coach must also judge the tables that people reach.
CARELESS = SearchParams(budget=4)
CARELESS_SHARE = 0.15
MOST_CARELESS = 20

_DECIDED = 4 << VALUE_BITS  # Beyond this value, either way, luck is too small to measure.

SAMPLE = struct(
    heads=(np.int16, 2),
    count=np.int16,
    features=(np.int16, MOST_ACTIVE),
    value=np.int32,
    unseen=np.int16,  # cards
    luck=np.float32,  # of the new cards between this sample and the next
)


class Episode(NamedTuple):
    samples: Array
    reward: float  # 1 for a win

    @property
    def fair_results(self) -> Array:
        """For each sample: 1 for a win or 0, less the luck that came after it."""
        later: Array = self.samples["luck"][::-1].cumsum()[::-1]
        return float(self.reward == 1) - later


def play_games(
    weights: Weights, params: SearchParams, rules: Rules, suits: int, games: int, rng: Generator
) -> list[Episode]:
    state, scratch = new_state(weights, suits), new_state(weights, suits)
    return [_play_game(state, scratch, params, rules, rng) for _ in range(games)]


def _play_game(
    state: SearchState, scratch: SearchState, params: SearchParams, rules: Rules, rng: Generator
) -> Episode:
    cards = rng.permutation([encode_card(card) for card in pack(int(state["suits"]))]).tolist()
    depths = (len(range(column, rules.face_down, COLUMNS)) for column in range(COLUMNS))
    piles = tuple(bytes([FACE_DOWN] * depth + [cards.pop()]) for depth in depths)
    set_table(state, table := VisibleTable(piles, PACK_SIZE - rules.tableau_size))
    samples, [hidden] = np.empty(MOST_SAMPLES, SAMPLE), shuffles(table, cards, 1, rng)
    careless = rng.integers(MOST_CARELESS) if rng.random() < CARELESS_SHARE else 0
    room = np.zeros((2, len(hidden)), np.int16)
    count = _play(state, scratch, params, hidden, room, int(careless), samples)

    end = get_table(state)
    turned = 1 - (end.unseen - end.stock) / rules.face_down
    return Episode(samples[:count].copy(), 1.0 if end.is_won else LOSS_REWARD * turned)


@kernel
def _play(
    state: SearchState,
    scratch: SearchState,
    params: SearchParams,
    hidden: Array,
    room: Array,
    careless: int,
    samples: Array,
) -> int:
    while careless and state.stock:
        follow(state, search(state, CARELESS), hidden)
        careless -= 1
    count = 0
    while state.removed < RUNS_TO_WIN and count + 2 <= MOST_SAMPLES:
        best = search(state, params)
        if state.chosen != best:
            _record(state, state.nodes[state.chosen], samples[count])
            count += 1
        _record(state, state.nodes[best], samples[count])
        count += 1
        if is_over(state, best):
            break
        if abs(state.nodes[best].value) < _DECIDED:
            samples[count - 1].luck = luck_at(state, stop_of(state, best), hidden, scratch, room)
        follow(state, best, hidden)
    return count


@compiled
def _record(state: SearchState, node: Node, sample: Any) -> None:
    count = game_features(state.suits, state.stock, state.unseen, sample.features)
    for column in range(COLUMNS):
        count = pile_features(state.pool, node.table[column], sample.features, count)
    count = table_features(state.pool, node, state.suits, state.unseen, sample.features, count)
    sample.count, sample.value, sample.luck, sample.unseen = count, node.value, 0, 0
    for rank in range(1, KING + 1):
        sample.unseen += state.unseen[rank]
    sample.heads[0], sample.heads[1] = heads_for(state, node)
