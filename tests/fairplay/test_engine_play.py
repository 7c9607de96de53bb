"""Engine play, from a game's choices to a case."""

from functools import cache
from random import Random

import pytest

from games.coach.advice import advisers
from games.engine import Command, GameState, Rules, shuffle
from games.fairplay.access import open_cases
from games.fairplay.actions import engine_play as checking
from games.fairplay.actions.engine_play import check_next_for_engine_play
from games.fairplay.actions.judging import judge
from games.fairplay.models import Assessment, Signal, Verdict
from games.fairplay.signals.choices import count_choices
from games.fairplay.signals.engine_play import engine_play
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.thresholds import Thresholds
from games.simulation import engines, honest
from plumbing.jobs.queues import FIRST_DELAY, failed_jobs
from tests.desk.support import route_of
from tests.fairplay.support import catch_up, finish, make_reviewer
from tests.ladder.support import climb, deal_known_cards
from tests.vectors import WIN_SEED

OPENING = GameState.start(Rules.CLASSIC, shuffle(WIN_SEED, 1))


@cache
def planners_line():
    return engines.following(OPENING, advisers(1)["planner"], Random(0))


def choices(matched, real=30):
    return {"real": real, "matched": {"planner": matched, "master": 0}}


def read(*games, field=()):
    return engine_play(games, field, Thresholds())


def examine_all():
    catch_up()
    while check_next_for_engine_play():
        pass


@pytest.fixture
def plays(ada, monkeypatch):
    """Ada plays a ladder game in which so many of 30 real choices were the planner's."""
    deal_known_cards(monkeypatch)

    def play_game(matched, daily=None, real=30, api=ada):
        monkeypatch.setattr(checking, "count_choices", lambda *_: choices(matched, real))
        finish(api, daily) if daily else climb(api)
        examine_all()
        return [
            int(each.sentence.split()[1]) for case in open_cases() for each in case.signals.all()
        ]

    return play_game


def test_a_follower_on_the_ladder_gets_a_case_and_an_honest_player_none(
    ada, bob, make_api, monkeypatch
):
    deal_known_cards(monkeypatch)
    own = honest.play_honestly(OPENING, honest.CAREFUL, Random(0))
    climb(ada, map(str, planners_line()))
    climb(bob, [str(step.action) for step in own])
    examine_all()

    signal = Signal.objects.get(kind="engine_play")
    assert signal.case.player == ada.user
    assert "(100%) were just what the hint planner would play" in signal.words
    assert set(signal.case.signals.values_list("kind", flat=True)) == {"engine_play", "pace"}
    marks = make_reviewer(make_api).get(route_of(signal.case, signal.result, "charts")).json()
    assert (marks["choices"]["engine"], marks["choices"]["differed"]) == ("Planner", [])
    assert f"{len(marks['choices']['agreed'])} real choices" in signal.words


@pytest.mark.slow
def test_a_follower_of_the_coach_is_named_beside_games_read_before_it_existed():
    start = GameState.start(Rules.CLASSIC, shuffle("follower", 4))
    line = engines.following(start, advisers(4)["best"], Random(0))
    counted = count_choices(Log(start, tuple(Turn(action, 0) for action in line)), advisers(4))

    reading = read(counted, choices(15), field=[{"real": 30, "matched": {"master": 15}}] * 5)

    assert (reading.fired, counted["nearest"]) == (True, "best")
    assert "were just what the coach would play" in reading.sentence


def test_games_read_before_an_engine_existed_are_left_out_of_its_field():
    reading = read({"real": 30, "matched": {"best": 30}}, field=[choices(15)] * 5)

    assert reading.fired
    assert "what the coach would play, with no hint taken. With too few" in reading.sentence


def test_hinted_moves_undone_moves_and_plain_moves_are_no_choices():
    def count(actions, engines, hinted=False):
        turns = tuple(Turn(action, 0, hinted) for action in actions)
        return count_choices(Log(OPENING, turns), engines)

    first, planner = planners_line()[:1], advisers(1)["planner"]
    at_odds = {"planner": planner, "dealer": lambda seen: [Command.DEAL]}

    assert count(first, at_odds)["matched"] == {"planner": 1, "dealer": 0}
    assert count(first, at_odds, hinted=True)["real"] == 0
    assert count(first, {"planner": planner, "twin": planner})["real"] == 0
    padded = count([*[Command.DEAL, Command.UNDO] * 50, *first], at_odds)
    assert (padded["agreed"], padded["differed"]) == ([100], [])


def test_the_field_sets_what_is_usual_but_cannot_hide_a_follower_or_frame_a_good_player():
    weak, strong, followers = ([choices(matched)] * 5 for matched in (3, 21, 30))

    assert read(choices(28)).fired
    assert not read(choices(28), field=strong).fired
    assert read(choices(29), choices(29), field=followers).fired
    assert not read(*[choices(18)] * 5, field=weak).fired
    assert "typical player matched 70%" in read(choices(30), field=strong).sentence


def test_games_add_up_but_an_honest_one_is_not_accused_and_a_verdict_starts_afresh(plays, make_api):
    assert [plays(25), plays(25), plays(10)] == [[], [2], [2]]
    judge(open_cases().get(), make_reviewer(make_api).user, Verdict.Kind.CLEAR, "Talent.")
    assert plays(25) == []


def test_games_given_up_at_once_push_none_out(plays):
    assert [plays(25), *(plays(0, real=0) for _ in range(5)), plays(25)][-2:] == [[], [2]]


def test_each_other_player_counts_once_in_the_field(plays, make_api):
    busy = make_api("busy")
    for _ in range(5):
        plays(3, api=busy)
    for name in "abcd":
        plays(18, api=make_api(name))

    assert [plays(25), plays(25), plays(28)] == [[], [], [3]]
    assert "typical player matched 60%" in Signal.objects.get().sentence


def test_a_sealed_game_adds_nothing_to_one_whose_figures_show(plays, dailies):
    assert [plays(25, dailies[0]), plays(25)] == [[], []]
    assert plays(25, dailies[1]) == [3]


def test_a_game_that_breaks_it_blocks_no_other_and_is_tried_again(plays, ada, clock, monkeypatch):
    monkeypatch.setattr(checking, "count_choices", lambda *_: 1 / 0)
    climb(ada)
    examine_all()
    assert plays(10) == []

    clock.shift(FIRST_DELAY)
    examine_all()
    assert [row.choices for row in Assessment.objects.all()] == [choices(10)] * 2
    assert not failed_jobs().exists()
