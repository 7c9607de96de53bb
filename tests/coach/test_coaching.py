from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.coach import coaching
from games.coach.coaching import look_back
from games.coach.graph import Graph
from games.coach.levels import BEST, Level
from games.coach.player import Coach
from games.engine import Command, GameState, Rules, parse_action, position
from tests.engine.helpers import seeded
from tests.solver.helpers import opening, play

DEALS = [Command.DEAL] * 5


def coached(start, actions, suits, **options):
    seen = [position(state) for state in accumulate(actions, GameState.apply, initial=start)]
    return look_back(seen, actions, suits, **options)


def fall(report, seq):
    return report.chances[seq] - report.chances[seq + 1] + report.luck[seq + 1]


@pytest.mark.parametrize("rules", Rules)
def test_dealing_without_a_move_is_blamed_and_each_better_plan_is_legal(rules):
    start, progress = opening("42", 2, rules), []
    report = coached(start, DEALS, 2, on_progress=progress.append)

    costs = [fall(report, moment["seq"]) for moment in report.moments]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))
    for moment in report.moments:
        before = play(start, DEALS[: moment["seq"]])
        assert moment["played"] == "deal"
        assert play(before, map(parse_action, moment["better"].split())).shows_more_than(before)
    assert len(report.chances) == len(report.luck) == 6
    assert report.chances[0] > 0.5 > report.chances[-1]
    assert progress == sorted(progress)
    assert 0 == progress[0] < 0.5 < progress[-1] < 1


@pytest.mark.slow
def test_dealing_too_soon_is_neither_lucky_nor_unlucky_on_average(monkeypatch):
    monkeypatch.setattr(coaching, "SHORTLIST", 0)
    luck = [sum(coached(opening(str(n), 2), DEALS, 2).luck) / len(DEALS) for n in range(16)]

    assert sum(luck) / len(luck) == pytest.approx(0, abs=0.04)


@pytest.mark.slow
def test_the_coachs_own_loss_is_put_down_to_the_cards():
    coach = Coach(4, BEST)
    games = ((deal, *coach.finish(deal)) for deal in (opening(str(n), 4) for n in range(20)))
    start, actions, _ = next(game for game in games if not game[2].table.runs)
    report = coached(start, actions, 4)

    states = list(accumulate(actions, GameState.apply, initial=start))
    shown = {seq for seq in range(1, len(states)) if states[seq].shows_more_than(states[seq - 1])}
    assert (report.moments, report.chances[-1]) == ([], 0)
    assert {seq for seq, luck in enumerate(report.luck) if luck} <= shown
    assert sum(report.luck) == pytest.approx(-report.chances[0], abs=0.15)


def test_only_the_line_that_stood_is_judged(monkeypatch):
    monkeypatch.setattr(coaching, "POSITIONS_FOR_CHANCES", 120)
    start = opening("42", 2)
    direct = coached(start, DEALS[:1], 2)
    roundabout = coached(start, [*DEALS[:2], Command.UNDO, Command.UNDO, Command.DEAL], 2)

    assert roundabout.stood == [0, 5]
    assert roundabout.moments == [{**direct.moments[0], "seq": 4}]
    assert [roundabout.chances[seq] for seq in (0, 5)] == direct.chances
    assert roundabout.luck == [0] * 5 + direct.luck[1:]


def test_a_long_game_is_searched_within_the_same_allowance(monkeypatch):
    coach = Coach(2, BEST)
    monkeypatch.setattr(coaching, "Coach", lambda suits, level: coach)
    monkeypatch.setattr(coaching, "POSITIONS_FOR_CHANCES", 50_000)
    monkeypatch.setattr(coaching, "SHORTLIST", 0)
    monkeypatch.setattr(coaching, "best_move", lambda coach, own: None)
    monkeypatch.setattr(coaching, "DEALS_TRIED", 1)
    start = opening("42", 2)
    actions, _ = Coach(2, Level.EXPERT).finish(start)

    assert len(coached(start, actions, 2).chances) == len(actions) + 1
    assert coach.positions < 60_000


@pytest.mark.parametrize("playouts", [0, 1])
def test_the_largest_fall_is_named_however_little_time_is_left(monkeypatch, playouts):
    monkeypatch.setattr(coaching, "SHORTLIST", playouts)
    monkeypatch.setattr(coaching, "MOST_PLAYOUTS", 100)
    report = coached(opening("qa-3", 4), DEALS, 4)

    largest = max(range(len(DEALS)), key=lambda seq: fall(report, seq))
    assert fall(report, largest) >= 0.1
    assert report.moments[0]["seq"] == largest


def test_the_best_move_is_the_players_own_and_never_the_obvious_one(monkeypatch):
    monkeypatch.setattr(coaching, "POSITIONS_FOR_CHANCES", 50_000)
    monkeypatch.setattr(coaching, "SHORTLIST", 0)
    start = opening("42", 2)
    expert, novice = (Coach(2, level).finish(start)[0] for level in (Level.EXPERT, Level.NOVICE))

    best = coached(start, expert, 2).best_move

    assert best in range(len(expert))
    assert coached(start, expert, 2, hints=[best]).best_move != best
    assert coached(start, novice, 2).best_move is None


@seeded
@given(st.data())
def test_a_correction_gives_its_step_that_fall_and_makes_no_other_larger(data):
    chance = st.floats(0, 1)
    shows = data.draw(st.lists(st.booleans(), min_size=1, max_size=6))
    chances = data.draw(st.lists(chance, min_size=len(shows) + 1, max_size=len(shows) + 1))
    chosen = [data.draw(chance) if shown else chances[n + 1] for n, shown in enumerate(shows)]
    graph = Graph(chances, chosen, shows)
    step, end = data.draw(st.sampled_from(range(len(shows)))), chances[-1]
    before = [graph.fall(n) for n in range(len(shows))]

    graph.correct(step, 0)

    assert graph.fall(step) == pytest.approx(0, abs=1e-9)
    assert all(graph.fall(n) <= max(was, 0) + 1e-9 for n, was in enumerate(before))
    assert all(shown or graph.chosen[n] == graph.chances[n + 1] for n, shown in enumerate(shows))
    assert 0 < end < 1 or graph.chances[-1] == end
