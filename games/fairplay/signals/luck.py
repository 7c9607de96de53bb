"""How kind the cards were to one game, as evidence that its player chose it from several.

Whenever an action shows cards for the first time, each of several shuffles of the never-seen cards
gets a weight for how well it would suit the player. The game's evidence is multiplied by the real
shuffle's weight over the mean weight of them all, the real one included.

For a player who cannot see the cards, the evidence has a mean of at most 1:

1. Given all that they have seen, the real shuffle and the others are alike: each is uniform over
   the never-seen cards. So each has the same mean share of the weight, and the factor's mean is 1.
2. A weight reads only the cards that the action shows. A completed suit and the card that it turns
   are among those. The other shuffles are drawn afresh, and so say nothing of the rest of the pack.
   The rest is therefore still uniform, and step 1 holds at the next new card too.
3. A card that an undo has hidden stays where it is in every shuffle, and is not counted again.
4. The product is thus a martingale, whose mean stays 1 whenever the player chooses to stop.
5. Dailies keep only the deals that the solver wins. If that is a share p of all, the mean over them
   is at most 1/p, since evidence is never negative. So the product is multiplied by p.

None of this depends on the weights, which only decide how soon a scout is caught.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import accumulate
from math import log10

import numpy as np
from numpy.random import Generator

from games.coach.levels import BEST
from games.coach.luck import Draws, new_cards
from games.coach.network import VALUE_BITS
from games.coach.player import Coach
from games.coach.stretches import stretches
from games.engine import Action, GameState, position
from games.engine.cards import format_cards
from games.fairplay.signals.form import COMPARED, deal_luck
from games.search.jit import Array

DRAWS = Draws(for_a_move=63, for_a_deal=127)
# By suit count: less than the share of deals that the solver wins in a fifth of SECONDS_TO_PROVE,
# which allows for a slow machine. Of 1,000 each, it won 1,000, 999 and 975.
WINNABLE = {1: 0.99, 2: 0.99, 4: 0.96}
# By suit count, for each of the `features`. `python -m benchmarks.fit_form` prints them.
COEFFICIENTS = {
    1: (1.53, 0.27, -0.12, -0.8, 0.0, -3.38, -0.1),
    2: (0.44, 0.19, -0.13, -0.42, -1.65, -1.32, -0.05),
    4: (0.36, 0.12, -0.12, -0.1, -0.19, -0.42, -0.02),
}


def luck_of(opening: GameState, actions: Sequence[Action], rng: Generator) -> float:
    """As log10. The player must not be able to foresee what `rng` draws."""
    suits = opening.table.suit_count
    factors = (factor_of(outlooks, suits) for outlooks in outlooks_of(opening, actions, rng))
    return log10(WINNABLE[suits]) + sum(map(log10, factors))


def luck_of_deal(opening: GameState, rng: Generator) -> float:
    """How kind it is to the computer players, as log10."""
    lines = (Coach(opening.table.suit_count, level).finish(opening)[0] for level in COMPARED)
    return deal_luck(luck_of(opening, line, rng) for line in lines)


def factor_of(outlooks: Array, suits: int) -> float:
    logs = features(outlooks) @ COEFFICIENTS[suits]
    weights = np.exp(logs - logs.max())
    return float(weights[0] / weights.mean())


def outlooks_of(opening: GameState, actions: Sequence[Action], rng: Generator) -> Iterator[Array]:
    states = accumulate(actions, GameState.apply, initial=opening)
    coach, cut = Coach(opening.table.suit_count, BEST), stretches(map(position, states), actions)
    return (outlooks for _, outlooks in new_cards(coach, cut, DRAWS, rng))


def features(outlooks: Array) -> Array:
    """A scout picks a win if there is one, and then the shortest, so both count."""
    value = outlooks["value"] / (1 << VALUE_BITS)
    counts = (outlooks[name] / 10 for name in ("waste", "links", "breaks"))
    chance = np.minimum(value, -1), np.minimum(value, 2)
    return np.stack(
        [*chance, outlooks["score"] / 1000, *counts, np.log1p(outlooks["positions"])], 1
    )


def draws_for(opening: GameState, secret: str = "") -> Generator:
    """They follow from every hidden card, and on a site from its secret too."""
    table = opening.table
    cards = [format_cards(table.stock), *(format_cards(each.face_down) for each in table.columns)]
    return np.random.default_rng(list(sha256(" ".join([secret, *cards]).encode()).digest()))
