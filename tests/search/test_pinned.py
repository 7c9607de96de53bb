"""Seeds, the house and hints give what they have always given. Ratings and signals rely on it."""

from functools import cache
from hashlib import sha256

import pytest

from games.coach.levels import Level
from games.coach.player import Coach
from games.engine import SUIT_COUNTS, position, shuffle
from games.engine.hints import plan_hint
from tests.solver.helpers import opening

SEEDS = ("pinned-0", "pinned-1")
ACTIONS_APART = 15

DIGESTS = {
    "shuffles": {1: "b08581856323", 2: "0b5c6acaf313", 4: "29b9a9748ba5"},
    "games": {1: "b50c0d627a4e", 2: "de09f211ad15", 4: "0c77798420ec"},
    "hints": {1: "234b30505ef7", 2: "b25ff9a58989", 4: "1c1e57b6e25a"},
}


def shuffles(suits):
    return [card for seed in SEEDS for card in shuffle(seed, suits)]


@cache
def game(seed, suits, level):
    return Coach(suits, level).finish(opening(seed, suits))[0]


def games(suits):
    return [action for seed in SEEDS for level in Level for action in game(seed, suits, level)]


def hints(suits):
    for seed in SEEDS:
        line = game(seed, suits, Level.EXPERT)
        for seq in range(0, len(line), ACTIONS_APART):
            hint = plan_hint(position(opening(seed, suits).apply_all(line[:seq])))
            yield from (hint.action, *hint.others)


@pytest.mark.parametrize("suits", SUIT_COUNTS)
@pytest.mark.parametrize("answers", [shuffles, games, hints])
def test_the_answers_have_not_changed(answers, suits):
    text = " ".join(map(str, answers(suits)))

    assert sha256(text.encode()).hexdigest()[:12] == DIGESTS[answers.__name__][suits]
