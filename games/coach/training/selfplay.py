"""Games against the shuffle, kept as lessons: the stops chosen, and how each turned out."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from games.coach.features import MOST_FACTS, game_facts, pile_facts, table_facts
from games.coach.network import heads_for
from games.coach.playout import Lie, follow, is_dead_end, lies_for
from games.coach.search import Manner, Mind, search
from games.coach.sight import sight_of
from games.coach.stops import Stop
from games.engine.cards import PACK_SIZE, pack
from games.engine.hints.piles import FACE_DOWN
from games.engine.rules import COLUMNS, RUNS_TO_WIN, Rules
from games.solver.jit import compiled, kernel
from games.solver.runs import encode_card

MOST_LESSONS = 256  # from one game
CONSOLATION = 0.1  # the worth of a loss with every card turned

# Some games begin carelessly, since the coach must also judge the tables that people reach.
STUMBLING = Manner(budget=4, margin=0, trust=0, haste=0)
STUMBLING_SHARE = 0.15
MOST_STUMBLES = 20

LESSON = np.dtype(
    [
        ("heads", np.int16, 2),
        ("count", np.int16),
        ("facts", np.int16, MOST_FACTS),
    ],
    align=True,
)

Lessons: TypeAlias = Any


class Game(NamedTuple):
    lessons: Lessons
    worth: float  # 1 for a win


def play(mind: Mind, manner: Manner, rules: Rules, suits: int, random: np.random.Generator) -> Game:
    cards = random.permutation([encode_card(card) for card in pack(suits)]).tolist()
    depths = (len(range(column, rules.face_down, COLUMNS)) for column in range(COLUMNS))
    piles = tuple(bytes([FACE_DOWN] * depth + [cards.pop()]) for depth in depths)
    mind["sight"] = sight = sight_of(piles, PACK_SIZE - rules.tableau_size, suits)
    lessons = np.empty(MOST_LESSONS, LESSON)
    lie = lies_for(sight, cards, 1, random)[0]
    stumbles = random.integers(MOST_STUMBLES) if random.random() < STUMBLING_SHARE else 0
    count = _play(mind, manner, lie, int(stumbles), lessons)

    is_won = mind["sight"]["removed"] == RUNS_TO_WIN
    turned = 1 - mind["sight"]["hidden"].sum() / rules.face_down
    return Game(lessons[:count].copy(), 1.0 if is_won else float(CONSOLATION * turned))


@kernel
def _play(mind: Mind, manner: Manner, lie: Lie, stumbles: int, lessons: Lessons) -> int:
    while stumbles and mind.sight.stock:
        follow(mind, search(mind, STUMBLING), lie)
        stumbles -= 1
    count = 0
    while mind.sight.removed < RUNS_TO_WIN and count + 2 <= MOST_LESSONS:
        best = search(mind, manner)
        if mind.chosen != best:
            _note(mind, mind.stops[mind.chosen], lessons[count])
            count += 1
        _note(mind, mind.stops[best], lessons[count])
        count += 1
        if is_dead_end(mind, best):
            break
        follow(mind, best, lie)
    return count


@compiled
def _note(mind: Mind, stop: Stop, lesson: Any) -> None:
    unseen = mind.scales.unseen
    count = game_facts(mind.sight, unseen, lesson.facts, 0)
    for column in range(COLUMNS):
        count = pile_facts(mind.store, stop.table[column], lesson.facts, count)
    lesson.count = table_facts(mind.store, stop, mind.sight.suits, unseen, lesson.facts, count)
    lesson.heads[0], lesson.heads[1] = heads_for(mind.sight, stop)
