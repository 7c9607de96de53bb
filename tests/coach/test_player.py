from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from games.coach.levels import BEST, Level
from games.coach.network import HOUSE_FILE, load
from games.coach.nodes import ROOT
from games.coach.params import LEVEL_PARAMS
from games.coach.piles import MOST_FACE_DOWN
from games.coach.player import Coach
from games.coach.playout import STOCK, play_out, unseen_cards
from games.coach.search import search
from games.coach.state import get_table, new_state, set_table
from games.coach.steps import moves_for
from games.engine import SUIT_COUNTS, Command, Move, Rules, Status, position
from games.engine.cards import PACK_SIZE
from games.engine.column import Column
from games.engine.hints.costs import pile_cost
from games.engine.visible import VisibleTable, encode_card
from tests.solver.helpers import drawn, opening, play, wander


def unseen_of(state):
    return [card for column in state.table.columns for card in column.face_down] + [
        *state.table.stock
    ]


def twin_of(state, random):
    """It looks the same, and its unseen cards lie otherwise."""
    cards = unseen_of(state)
    random.shuffle(cards)
    columns = tuple(
        Column(tuple(cards.pop() for _ in column.face_down), column.face_up)
        for column in state.table.columns
    )
    return replace(state, table=replace(state.table, columns=columns, stock=tuple(cards)))


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_every_level_plays_legally_to_an_end_from_any_position(rules, suits):
    random = Random(suits)
    for level, steps in zip(LEVEL_PARAMS, (150, 60, 20, 1, 40), strict=True):
        *_, start = wander(opening(level, suits, rules), random, steps)
        actions, end = Coach(suits, level).finish(start)

        assert play(start, actions) == end
        assert Command.UNDO not in actions
        assert end.status is Status.WON or not end.table.stock


@pytest.mark.slow
def test_each_level_beats_the_one_below():
    deals = [opening(f"ladder-{n}", 2) for n in range(24)]
    ends = [[Coach(2, level).finish(deal)[1] for deal in deals] for level in Level]
    ranks = [[(-len(e.table.runs), e.table.face_down, e.seq) for e in games] for games in ends]

    for below, above in pairwise(ranks):
        assert sum(one < other for one, other in zip(above, below, strict=True)) > len(deals) / 2
    assert sum(end.status is Status.WON for end in ends[-1]) >= 15


@pytest.mark.parametrize("level", LEVEL_PARAMS)
def test_deals_that_look_the_same_get_the_same_plan_whatever_came_before(level):
    coach, random = Coach(4, level), Random(1)
    for state in list(wander(opening("twins", 4), random, 60))[::10]:
        plan, _ = next(coach.play(state))
        other, _ = next(Coach(4, level).play(twin_of(state, random)))

        assert plan == other


def test_the_unseen_cards_are_counted_from_the_view():
    for _, state in Coach(2, Level.EXPERT).play(opening("42", 2)):
        counted = unseen_cards(VisibleTable.of(position(state)), 2, state.table.runs)
        assert sorted(counted) == sorted(map(encode_card, unseen_of(state)))
    assert state.table.runs


@pytest.mark.parametrize(
    ("runs", "gaps", "moves"), [(1, 0, 1), (2, 1, 3), (3, 2, 5), (4, 2, 9), (8, 3, 27)]
)
def test_a_sequence_is_carried_through_the_gaps(runs, gaps, moves):
    cards = " ".join(rank + "SH"[n % 2] for n, rank in enumerate("98765432"[:runs]))
    state = drawn(f"KS {cards}", "AS AS AS AS TS", *["KH"] * (8 - gaps))
    line = list(moves_for(Move(0, runs, 1), VisibleTable.of(position(state)).piles))

    after = position(play(state, line))["columns"]
    assert len(line) == moves
    assert [" ".join(column["cards"]) for column in after[:2]] == ["KS", f"AS AS AS AS TS {cards}"]
    assert sum(not column["cards"] for column in after) == gaps


@pytest.mark.parametrize("rules", Rules)
def test_a_playout_on_the_true_cards_ends_where_the_engine_does(rules):
    for number in range(12):
        suits, hidden = SUIT_COUNTS[number % 3], np.zeros(STOCK + PACK_SIZE, np.int8)
        dealt = play(opening(str(number), suits, rules), [Command.DEAL])
        for place, column in enumerate(dealt.table.columns):
            for height, card in enumerate(column.face_down):
                hidden[place * MOST_FACE_DOWN + height] = encode_card(card)
        stock = [encode_card(card) for card in reversed(dealt.table.stock)]
        hidden[STOCK : STOCK + len(stock)] = stock
        state = new_state(load(HOUSE_FILE).weights, suits)
        set_table(state, VisibleTable.of(position(dealt)))
        play_out(state, LEVEL_PARAMS[Level.CLUB], hidden, False, -1)

        _, end = Coach(suits, Level.CLUB).finish(dealt)
        assert get_table(state) == VisibleTable.of(position(end))


def test_piles_cost_what_the_hint_planner_says():
    state = new_state(load(HOUSE_FILE).weights, 4)
    for game in wander(opening("costs", 4), Random(1), 200):
        table = VisibleTable.of(position(game))
        set_table(state, table)
        search(state, LEVEL_PARAMS[Level.NOVICE])

        stored = state["pool"]["piles"]["cost"][state["nodes"]["table"][ROOT]]
        assert list(stored) == [pile_cost(pile) for pile in table.piles]


def test_a_win_in_sight_is_certain_and_a_dead_end_is_lost():
    coach = Coach(4, BEST)
    winning = drawn("KS QS JS TS 9S 8S", "4S 3S 2S AS 7S 6S 5S")
    stuck = play(opening("227", 4), [Command.DEAL] * 5)
    win, loss = (coach.plan(VisibleTable.of(position(state))) for state in (winning, stuck))

    assert (play(winning, win.actions).status, len(win.actions)) == (Status.WON, 2)
    assert (coach.chance(win), loss.actions, coach.chance(loss)) == (1, (), 0)


def test_it_deals_over_gaps_that_too_few_cards_are_left_to_fill():
    state = drawn("KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS")

    assert Coach(1, Level.MASTER).finish(state)[1].status is Status.WON
