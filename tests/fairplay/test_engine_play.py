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
from tests.desk.support import page_of, route_of
from tests.fairplay.support import catch_up, finish, make_reviewer
from tests.ladder.support import climb, deal_known_cards
from tests.vectors import WIN_SEED

OPENING = GameState.start(Rules.CLASSIC, shuffle(WIN_SEED, 1))


@cache
def planners_line():
    return engines.following(OPENING, advisers(1)["planner"], Random(0))


def choices(matched, real=30, support=2):
    """At that support, an honest player is taken to match half."""
    tally = [[matched, real - matched] if n == support else [0, 0] for n in range(4)]
    return {"real": real, "by_support": {"planner": tally}}


def read(*games):
    return engine_play(dict(enumerate(games)), Thresholds())


def examine_all():
    catch_up()
    while check_next_for_engine_play():
        pass


@pytest.fixture
def plays(ada, monkeypatch):
    """Ada plays a ladder game in which so many of 30 real choices were the planner's."""
    deal_known_cards(monkeypatch)

    def play_game(matched, daily=None, real=30, api=ada):
        monkeypatch.setattr(checking, "count_choices", lambda *_: (choices(matched, real), {}))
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
    assert "(100%) were just what the Hint button would play" in signal.words
    assert set(signal.case.signals.values_list("kind", flat=True)) == {"engine_play", "pace"}
    marks = make_reviewer(make_api).get(route_of(signal.case, signal.result, "charts")).json()
    assert (marks["choices"]["engine"], marks["choices"]["differed"]) == ("the Hint button", [])
    assert f"{len(marks['choices']['agreed'])} moves that" in signal.words


@pytest.mark.slow
def test_a_follower_of_the_coach_is_named():
    start = GameState.start(Rules.CLASSIC, shuffle("follower", 4))
    line = engines.following(start, advisers(4)["best"], Random(0))
    counted, _ = count_choices(Log(start, tuple(Turn(action, 0) for action in line)), advisers(4))

    assert (read(counted).fired, counted["nearest"]) == (True, "best")
    assert "were just what the coach would play" in read(counted).sentence


def test_hinted_moves_undone_moves_and_plain_moves_are_no_choices():
    def count(actions, engines, hinted=False):
        turns = tuple(Turn(action, 0, hinted) for action in actions)
        return count_choices(Log(OPENING, turns), engines)

    first, planner = planners_line()[:1], advisers(1)["planner"]
    at_odds = {"planner": planner, "dealer": lambda seen: [Command.DEAL]}

    counted, advice = count(first, at_odds)
    assert [tally[0] for tally in counted["by_support"].values()] == [[1, 0], [0, 1]]
    assert count(first, at_odds | {"twin": planner})[0]["by_support"]["planner"][1] == [1, 0]
    assert count(first, at_odds, hinted=True)[0]["real"] == 0
    assert count(first, {"planner": planner, "twin": planner})[0]["real"] == 0
    padded, _ = count([*[Command.DEAL, Command.UNDO] * 50, *first], at_odds)
    assert (padded["agreed"], padded["differed"], advice) == ([100], [], {})
    other = next(move for move in OPENING.legal_actions() if move not in first)
    assert count([other], at_odds)[1] == {0: str(first[0])}


def test_a_match_counts_for_more_the_fewer_engines_share_the_move():
    assert [read(choices(21, support=n)).fired for n in range(4)] == [True, False, False, False]
    assert read(*[choices(21, support=1)] * 2).fired
    assert not read(*[choices(21, support=3)] * 5).fired
    assert "A good player would match about 6 of" in read(choices(21, support=0)).sentence


def test_games_add_up_but_an_honest_one_is_not_accused_and_a_verdict_starts_afresh(plays, make_api):
    assert [plays(25), plays(25), plays(10)] == [[], [2], [2]]
    page = make_reviewer(make_api, "rex").get(page_of(open_cases().get()))
    assert page.context["draft"]["results"] == {
        row.pk for row in Assessment.objects.order_by("pk")[:2]
    }
    judge(open_cases().get(), make_reviewer(make_api).user, Verdict.Kind.CLEAR, "Talent.")
    assert plays(25) == []


def test_games_given_up_at_once_push_none_out(plays):
    assert [plays(25), *(plays(0, real=0) for _ in range(5)), plays(25)][-2:] == [[], [2]]


def test_a_game_that_an_earlier_release_read_is_left_out(plays):
    plays(25)
    Assessment.objects.update(choices={"real": 30, "matched": {"planner": 27}})

    assert [plays(25), plays(25)] == [[], [2]]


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
