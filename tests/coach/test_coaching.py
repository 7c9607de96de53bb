from itertools import accumulate

import pytest

from games.coach import coaching
from games.coach.coaching import look_back
from games.coach.levels import Level
from games.coach.player import Coach, Plan
from games.coach.reasons import reason_for
from games.engine import Command, GameState, Rules, parse_action, position
from games.engine.visible import VisibleTable
from tests.solver.helpers import drawn, opening, play

DEALS = [Command.DEAL] * 5


def coached(start, actions, suits, **options):
    seen = [position(state) for state in accumulate(actions, GameState.apply, initial=start)]
    return look_back(seen, actions, suits, **options)


@pytest.mark.parametrize("rules", Rules)
def test_dealing_without_a_move_is_blamed_and_each_better_plan_is_legal(rules):
    start, progress = opening("42", 2, rules), []
    report = coached(start, DEALS, 2, on_progress=progress.append)

    costs = [moment["cost"] for moment in report.moments]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))
    for moment in report.moments:
        before = play(start, DEALS[: moment["seq"]])
        assert moment["played"] == "deal"
        assert play(before, map(parse_action, moment["better"].split())).shows_more_than(before)
    assert len(report.chances) == len(report.luck) == 6
    assert report.chances[0] > 0.5 > report.chances[-1]
    assert progress == sorted(progress)
    assert 0 == progress[0] < 0.5 < progress[-1] < 1


def test_dealing_too_soon_is_neither_lucky_nor_unlucky_on_average(monkeypatch):
    monkeypatch.setattr(coaching, "SHORTLIST", 0)
    luck = [sum(coached(opening(str(n), 2), DEALS, 2).luck) / len(DEALS) for n in range(16)]

    assert sum(luck) / len(luck) == pytest.approx(0, abs=0.04)


def test_masters_loss_is_put_down_to_the_cards():
    coach = Coach(4)
    games = (
        (deal, *coach.finish(deal, Level.MASTER))
        for deal in (opening(str(n), 4) for n in range(20))
    )
    start, actions, _ = next(game for game in games if not game[2].table.runs)
    report = coached(start, actions, 4)

    states = list(accumulate(actions, GameState.apply, initial=start))
    shown = {seq for seq in range(1, len(states)) if states[seq].shows_more_than(states[seq - 1])}
    assert (report.moments, report.chances[-1]) == ([], 0)
    assert {seq for seq, luck in enumerate(report.luck) if luck} <= shown
    assert sum(report.luck) == pytest.approx(-report.chances[0], abs=0.15)


def test_keeping_to_masters_plan_is_no_mistake_though_a_better_one_turns_up():
    start = opening("tune-6", 4)
    actions, _ = Coach(4).finish(start, Level.MASTER)

    assert coached(start, actions, 4).moments == []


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
    coach = Coach(2)
    monkeypatch.setattr(coaching, "Coach", lambda suits: coach)
    monkeypatch.setattr(coaching, "POSITIONS_FOR_CHANCES", 50_000)
    monkeypatch.setattr(coaching, "SHORTLIST", 0)
    start = opening("42", 2)
    actions, _ = Coach(2).finish(start, Level.EXPERT)

    assert len(coached(start, actions, 2).chances) == len(actions) + 1
    assert coach.positions < 60_000


@pytest.mark.parametrize(
    ("better", "played", "reason"),
    [
        ("a1b", "a1j", "It keeps an empty column. It still turns up a card."),
        ("a1c", "a1b", "It puts more cards together in runs. It still turns up a card."),
        ("a1b", "e1j deal", "It turns up a card before the deal. It keeps an empty column."),
        ("b1d", "b1j", "It empties a column."),
        ("g1i", "a1b", "It turns up a card in a column with fewer left face down."),
        ("f1j", "a1j", "It turns up a card in a column with fewer left face down."),
        ("a1j", "f1j", "It gains nothing at once, but does better with the cards that may come."),
        ("h1j deal", "e1j deal", "It leaves fewer cards out of order."),
    ],
)
def test_the_reason_names_what_the_move_gave_up(better, played, reason):
    columns = ("2S 2S|5S", "6H", "KS 6S", "7S", "3S 2H", "AS|KH", "AS|9H", "4S JS", "TS")
    start = VisibleTable.of(position(drawn(*columns, stock="AS")))

    def plan(text):
        actions = tuple(map(parse_action, text.split()))
        return Plan(actions, start.after(actions[0]), value=0)

    assert reason_for(plan(better), plan(played), start) == reason
