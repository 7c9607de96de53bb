"""Form, and the evidence that it and foresight add up over a career."""

from itertools import product
from math import log10, prod

import pytest

from games.challenges.dailies import todays_dailies
from games.fairplay.access import open_cases
from games.fairplay.actions import form as reading
from games.fairplay.actions.form import read_next_form
from games.fairplay.actions.judging import judge
from games.fairplay.models import Assessment, Verdict
from games.fairplay.signals.career import career
from games.fairplay.signals.form import DailyLuck, form_of, form_spell
from plumbing.jobs.queues import FIRST_DELAY, failed_jobs
from tests.desk.support import page_of, play_out, settle
from tests.fairplay.support import catch_up, make_reviewer
from tests.stock import stock
from tests.vectors import WIN_LINE

LUCKY, UNLUCKY = log10(3), log10(0.5)  # With chances of 1 and 4 in 5, their mean is 1.


@pytest.mark.parametrize("stops_when_ahead", [False, True])
def test_a_careers_mean_is_one_whichever_dailies_are_played(stops_when_ahead):
    def evidence(luck):
        played = []
        for each in luck:
            if not (stops_when_ahead and sum(played) > 0.5):
                played.append(each)
        return 10 ** form_of([DailyLuck(each, deal=-9) for each in played]).latest

    careers = product((LUCKY, UNLUCKY), repeat=7)
    mean = sum(prod(0.2 if e == LUCKY else 0.8 for e in luck) * evidence(luck) for luck in careers)
    assert mean == pytest.approx(1)


def test_playing_only_the_deals_that_were_kind_to_everyone_is_no_evidence():
    assert form_of([DailyLuck(LUCKY, deal=0)] * 30).peak > 6
    assert form_of([DailyLuck(LUCKY, deal=LUCKY)] * 300).peak == 0
    assert form_of([DailyLuck(0, deal=UNLUCKY)] * 300).peak == 0


def test_honest_dailies_between_scouted_ones_do_not_hide_them():
    dailies = [DailyLuck(luck, 0) for luck in (-0.7, -0.7, 1)] * 21

    assert (form_of(dailies).peak > 3, form_spell(dailies)) == (True, 61)


def test_honest_games_bank_no_credit():
    cheating = [(1, 1)] * 6
    fresh, after_a_year = (career([(-2, 0)] * games + cheating) for games in (0, 1000))

    assert fresh.latest == pytest.approx(4.04, abs=0.01)
    assert after_a_year.latest > fresh.latest - 2.1


def test_a_careers_peak_counts_one_games_peak_and_no_sum_of_peaks():
    assert career([(0, 5)] * 3).peak == pytest.approx(5 + log10(3 / 103), abs=0.01)
    assert career([(400, 400)] * 2).latest == pytest.approx(798, abs=0.1)


def read_all():
    catch_up()
    while read_next_form():
        pass


@pytest.fixture
def day(ada, db, clock, monkeypatch):
    """Ada plays the one-suit daily, with this much luck."""
    monkeypatch.setattr(reading, "luck_of_deal", lambda *_: 0)

    def play_day(luck):
        monkeypatch.setattr(reading, "luck_of", lambda *_: luck)
        stock()
        daily = todays_dailies()[0]
        result = play_out(daily, ada.user)
        clock.move_to(daily.settles_at)
        read_all()
        return result

    return play_day


def test_lucky_dailies_open_one_case_that_ticks_them_and_a_verdict_starts_afresh(day, make_api):
    rita = make_reviewer(make_api)
    honest, scouted = day(-1), [day(1.2) for _ in range(4)]
    assert not open_cases().exists()

    scouted.append(day(1.2))
    signal = open_cases().get().signals.get()
    assert (signal.kind, signal.result, signal.case.strong) == ("form", scouted[-1], False)
    assert signal.words.startswith("Over 5 dailies, the new cards kept suiting this player.")
    scouted.append(day(1.2))
    page = rita.get(page_of(signal.case))
    assert page.context["draft"]["results"] == {result.pk for result in scouted}
    assert "over 7 dailies, from 15 Jun to 21 Jun" in page.text
    assert honest.game.public_id in page.text
    earlier = rita.get(page_of(signal.case), {"game": signal.result.game.public_id})
    assert "Over 6 dailies" in earlier.text

    judge(signal.case, rita.user, Verdict.Kind.CLEAR, "Lucky.")
    day(1.2)
    assert not open_cases().exists()


def test_luck_is_measured_once_a_daily_has_settled(daily, clock):
    solved, idle = play_out(daily, "eve", WIN_LINE), play_out(daily, "ian")
    read_all()
    assert not Assessment.objects.exclude(luck=None).exists()

    settle(clock)
    read_all()
    luck = {row.pk: (row.luck, row.deal_luck) for row in Assessment.objects.all()}
    assert luck[solved.pk][0] > 1 > 0 > luck[idle.pk][0] > -0.01
    assert luck[solved.pk][1] == luck[idle.pk][1] < luck[solved.pk][0]


def test_a_game_that_breaks_it_blocks_no_other_and_is_tried_again(daily, clock, monkeypatch):
    play_out(daily, "eve"), play_out(daily, "ian", ["deal"])
    monkeypatch.setattr(reading, "luck_of_deal", lambda *_: 0)
    monkeypatch.setattr(reading, "luck_of", lambda _, actions, rng: 1 / len(actions))
    settle(clock)
    read_all()
    assert list(Assessment.objects.order_by("pk").values_list("luck", flat=True)) == [None, 1]

    monkeypatch.setattr(reading, "luck_of", lambda *_: 0.5)
    clock.shift(FIRST_DELAY)
    read_all()
    assert list(Assessment.objects.order_by("pk").values_list("luck", flat=True)) == [0.5, 1]
    assert not failed_jobs().exists()
