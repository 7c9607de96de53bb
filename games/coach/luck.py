"""Each new card beside others that could have come. A game's luck and Form both rest on this.

To a player who cannot see them, the cards that they have never seen lie in any order with equal
chance. So the real order is just one more shuffle, and nothing here treats it differently.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from games.coach.levels import BEST
from games.coach.params import LEVEL_PARAMS
from games.coach.piles import MOST_FACE_DOWN
from games.coach.player import Coach
from games.coach.playout import STOCK, places_of, unseen_cards
from games.coach.stretches import Step, Stretch
from games.engine import Command
from games.engine.cards import PACK_SIZE
from games.engine.visible import FACE_DOWN
from games.search.jit import Array

_GLANCE = LEVEL_PARAMS[BEST]._replace(budget=300, margin=600, waste_cost=150, endgame=1, guided=0)


class Draws(NamedTuple):
    """How many other shuffles to try."""

    for_a_move: int
    for_a_deal: int


def new_cards(
    coach: Coach, stretches: Iterable[Stretch], draws: Draws, rng: Generator
) -> Iterator[tuple[Stretch, Array]]:
    """Each first sight of cards, with the outlook after the real ones and then after the others."""
    seen = None
    for stretch in stretches:
        seen = seen or SeenCards(stretch.steps[0], coach.suits)
        if stretch.is_first_sight and stretch.shows_cards:
            last = stretch.steps[-1]
            deals = last.action is Command.DEAL
            others = seen.shuffles(draws.for_a_deal if deals else draws.for_a_move, rng)
            places = seen.see(stretch)
            hidden = np.vstack([seen.hidden, others])
            # Which places a move shows is settled before it does, so equal cards need one search.
            shown = np.arange(len(hidden)) if deals else hidden[:, places]
            _, kinds, kind_of = np.unique(shown, return_index=True, return_inverse=True, axis=0)
            outlooks = coach.outlooks(last.table, last.action, hidden[kinds], _GLANCE)
            yield stretch, outlooks[kind_of.ravel()]


class SeenCards:
    """It is given only what the player saw. Like them, it remembers what an undo hides again."""

    def __init__(self, first: Step, suits: int) -> None:
        self.hidden = np.zeros(STOCK + PACK_SIZE, np.int8)  # as playouts take it, with 0 if unseen
        self._places = places_of(first.table)
        self._cards = unseen_cards(first.table, suits, first.runs)

    def shuffles(self, count: int, rng: Generator) -> Array:
        """Ways that the cards may lie, all as likely as the real one."""
        rows = np.tile(self.hidden, (count, 1))
        cards = np.tile(np.array(self._cards, np.int8), (count, 1))
        rows[:, self._places] = rng.permuted(cards, axis=1)
        return rows

    def see(self, stretch: Stretch) -> list[int]:
        """Returns the places of the cards that it showed for the first time."""
        before, shown = stretch.steps[-1].table, {}
        for column, (old, new) in enumerate(zip(before.piles, stretch.shown.piles, strict=True)):
            if stretch.steps[-1].action is Command.DEAL and column < before.stock:
                # A dealt card that is not there has completed a suit.
                card = new[-1] if len(new) > len(old) else old[-1] - 1
                shown[STOCK + before.stock - 1 - column] = card
            if (level := new.count(FACE_DOWN)) < old.count(FACE_DOWN):
                shown[column * MOST_FACE_DOWN + level] = new[level]
        places = [place for place in shown if not self.hidden[place]]
        for place in places:
            self.hidden[place] = shown[place]
            self._places.remove(place)
            self._cards.remove(shown[place])
        return places
