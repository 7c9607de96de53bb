import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from games.engine import Command, GameState, Move, Rules, Status, position, shuffle, suggest
from games.engine.cards import parse_cards
from games.engine.column import Column
from games.engine.hints import planner, search
from games.engine.hints.moves import options
from games.engine.table import Table
from tests.engine.helpers import seeded, walks


def game(*columns, stock=10, others="KC"):
    """A game whose first columns are given, with `?` for each face-down card."""

    def column(text):
        return Column(parse_cards("KD " * text.count("?")), parse_cards(text.replace("?", "")))

    texts = [*columns, *[others] * (10 - len(columns))]
    return GameState(Table(tuple(map(column, texts)), parse_cards("KD " * stock)))


def hint(state):
    return suggest(position(state))


def follow(state, limit=1000):
    """Take hints, checking each one. Returns the last state and the hints taken."""
    seen, taken = {state.table}, []
    while not state.is_over and len(taken) < limit:
        action = hint(state)
        if action is None:
            assert not state.table.stock
            break
        assert action in state.legal_actions()
        state = state.apply(action)
        assert state.table not in seen
        seen.add(state.table)
        taken.append(action)
    return state, taken


def test_prefers_the_same_suit():
    assert hint(game("? 7S", "8H", "8S")) == Move(0, 1, 2)


def test_completes_a_run():
    assert hint(game("KS QS JS TS 9S 8S 7S 6S 5S", "KH 4S 3S 2S AS", "5H")) == Move(1, 4, 0)


def test_looks_several_moves_ahead():
    # The first move gains nothing itself: it frees the only eight, so that the seven can follow.
    state, taken = follow(game("? 7D", "8D 2H", "3S"), limit=2)
    assert taken == [Move(1, 1, 2), Move(0, 1, 1)]
    assert state.table.face_down == 0


def test_deals_rather_than_shuffle():
    assert hint(game("8H 7S", "8D")) is Command.DEAL


def test_splits_a_run_so_that_a_deal_becomes_possible():
    _, taken = follow(game("KS QS JS", "", ""), limit=3)
    assert [type(action) for action in taken] == [Move, Move, Command]


def test_deals_onto_gaps_when_too_few_cards_are_left_to_fill_them():
    assert hint(game("KS QS JS", others="")) is Command.DEAL


def test_has_no_hint_when_only_shuffling_is_left():
    state = game("8H 7S", "8D", stock=0)
    assert state.legal_actions()
    assert hint(state) is None


@pytest.mark.parametrize("rules", Rules)
def test_hints_alone_win_one_suit_games(rules):
    ends = (follow(GameState.start(rules, shuffle(seed, 1)))[0] for seed in "abc")
    assert any(state.status is Status.WON for state in ends)


@pytest.mark.parametrize("budget", [1, 100])
@pytest.mark.parametrize("rules", Rules)
def test_hints_are_legal_and_never_repeat_however_short_the_search(monkeypatch, rules, budget):
    monkeypatch.setattr(search, "BUDGET", budget)
    monkeypatch.setattr(search, "LAST_CHANCE_BUDGET", budget)
    for seed, suits in enumerate([1, 2, 2, 4]):
        state, _ = follow(GameState.start(rules, shuffle(str(seed), suits)))
        assert not state.table.stock


def fickle_plans(table):
    """The worst search there could be: any move at any cost, though the same for one position."""
    chance = random.Random(repr(table))
    moves = [Move(*option[:3]) for option in options(table.piles)]
    yield search.ScoredPlan(chance.randrange(100), chance.choice([*moves, None]))


def test_hints_reach_a_deal_without_repeating_whatever_the_search_says(monkeypatch):
    # The real search so seldom contradicts itself that it would leave the safeguard untested.
    monkeypatch.setattr(search, "better_plans", fickle_plans)
    monkeypatch.setattr(planner, "better_plans", fickle_plans)
    chance = random.Random(0)

    def ladder():
        low = chance.randrange(4)
        ranks = "3456789T"[low : low + chance.randint(2, 5)]
        return " ".join(rank + chance.choice("SH") for rank in reversed(ranks))

    for _ in range(400):
        state = game(*(ladder() for _ in range(chance.randint(6, 9))), others="")
        seen = set()
        while state.table.stock:
            assert state.table not in seen
            seen.add(state.table)
            state = state.apply(hint(state))


@settings(seeded, max_examples=25)
@given(walks())
def test_hints_pick_up_from_any_play(walk):
    _, states = walk
    follow(states[-1], limit=4)


@settings(seeded, max_examples=25)
@given(walks())
def test_games_that_look_the_same_get_the_same_hint(walk):
    state = walk[1][-1]
    table = state.table
    unseen = [*table.stock, *(card for column in table.columns for card in column.face_down)]
    random.Random(0).shuffle(unseen)
    columns = tuple(
        replace(column, face_down=tuple(unseen.pop() for _ in column.face_down))
        for column in table.columns
    )
    twin = GameState(Table(columns, tuple(unseen), table.runs), seq=state.seq + 7)
    assert hint(twin) == hint(state)
