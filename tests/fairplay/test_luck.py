"""The evidence of one game has a mean of exactly 1, on a deck small enough to try every order."""

from functools import cache
from itertools import pairwise, permutations
from math import prod
from random import Random
from statistics import fmean

import numpy as np
import pytest

from games.coach.luck import Draws
from games.engine import Command, GameState, Move, Rules, parse_action, position, shuffle
from games.engine.cards import parse_cards
from games.engine.column import Column
from games.engine.table import Table
from games.fairplay.signals import luck
from games.fairplay.signals.luck import draws_for, factor_of, luck_of, outlooks_of
from tests.vectors import WIN_LINE, WIN_SEED

# Two suits are left. An ace that is dealt on the first column completes one, and turns a card.
FACE_UP = [
    "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S",
    "3H",
    "7H",
    "4H",
    "8H",
    "KH",
    "QH",
    "JH",
    "AH",
    "TH",
]
UNSEEN = parse_cards("AS 2H 5H 6H 9H")
ORDERS = list(permutations(range(len(UNSEEN))))


def small_deal(order):
    cards = [UNSEEN[n] for n in order]
    hidden = [(cards[n],) if n < 3 else () for n in range(10)]
    columns = map(Column, hidden, map(parse_cards, FACE_UP))
    return GameState(Table(tuple(columns), tuple(cards[3:]), runs=tuple("SSSHHH")))


class EveryOrder:
    """In place of random draws: each order of the cards, equally often."""

    def permuted(self, cards, axis):
        orders = list(permutations(cards[0]))
        return np.array(orders * (len(cards) // len(orders)))


@pytest.fixture
def every_order(monkeypatch):
    monkeypatch.setattr(luck, "DRAWS", Draws(len(ORDERS), len(ORDERS)))


def mean_over_draws(opening, actions):
    """Of the evidence, if each new card were set beside one other draw."""
    return prod(
        fmean(factor(outlooks[0].item(), other.item(), outlooks.dtype) for other in outlooks[1:])
        for outlooks in outlooks_of(opening, actions, EveryOrder())
    )


@cache
def factor(real, other, dtype):
    return factor_of(np.array([real, other], dtype), 2)


def blind_game(state, seed):
    """Every choice follows from the tables seen so far, the choice to stop included."""
    seen, actions = [seed], []
    while len(actions) < 9:
        seen.append(position(state))
        random = Random(repr(seen))
        legal = state.legal_actions()
        showing = [a for a in legal if not isinstance(a, Move) or is_last_face_up(state, a)]
        choices = [*showing * 4, *legal[:1], *[Command.UNDO] * 5 * bool(state.history)]
        if not choices or (len(actions) > 2 and random.random() < 0.15):
            break
        actions.append(random.choice(choices))
        state = state.apply(actions[-1])
    return actions


def is_last_face_up(state, move):
    column = state.table.columns[move.source]
    return bool(column.face_down) and move.size == len(column.face_up)


def test_a_blind_players_mean_is_exactly_one(every_order):
    completed = undone = 0
    for seed in range(3):
        games = [(deal, blind_game(deal, seed)) for deal in map(small_deal, ORDERS)]
        evidence = [mean_over_draws(*game) for game in games]

        assert fmean(evidence) == pytest.approx(1, abs=1e-9)
        assert max(evidence) > 1.05
        assert len({len(actions) for _, actions in games}) > 2
        for deal, actions in games:
            tables = [deal.apply_all(actions[:n]).table for n in range(len(actions) + 1)]
            completed += any(len(table.runs) > 6 for table in tables)
            undone += any(a.unseen < b.unseen for a, b in pairwise(tables))
    assert min(completed, undone) > 20


def test_the_mean_of_a_player_who_picks_from_several_games_is_more(every_order):
    def picked(deal):
        return max(mean_over_draws(deal, [parse_action(a)]) for a in ("b1d", "c1e", "deal"))

    assert fmean(picked(small_deal(order)) for order in ORDERS) > 1.02


def test_a_card_counts_once_however_often_it_is_shown():
    opening = GameState.start(Rules.CLASSIC, shuffle(WIN_SEED, 1))

    def evidence(line):
        return luck_of(opening, list(map(parse_action, line)), draws_for(opening))

    assert evidence(["deal", "undo"] * 3 + ["deal"]) == evidence(["deal"]) != evidence([])
    assert evidence([WIN_LINE[0], "undo", WIN_LINE[0]]) == evidence(WIN_LINE[:1])


def test_the_draws_depend_on_every_hidden_card_and_on_the_secret():
    deals = [(small_deal(order), secret) for order in ORDERS[:12] for secret in ("one", "other")]

    assert len({draws_for(*deal).random() for deal in deals}) == len(deals)
