"""Form, and the evidence that it and foresight add up over a career."""

from itertools import product
from math import log10, prod

import pytest

from games.challenges.dailies import todays_dailies
from games.engine import Command, GameState, Rules, parse_action, shuffle
from games.fairplay.access import open_cases
from games.fairplay.actions.judging import judge, open_case
from games.fairplay.models import Assessment, Verdict
from games.fairplay.signals import form
from games.fairplay.signals.career import career
from games.fairplay.signals.form import Duel
from games.fairplay.signals.log import Log, Turn
from tests.desk.support import page_of, play_out
from tests.fairplay.support import catch_up, make_reviewer
from tests.ladder.support import climb, deal_known_cards
from tests.stock import stock
from tests.vectors import WIN_LINE, WIN_SEED

SORTS = list(product(form.CEILINGS, (False, True)))


def daily(suits, master_won, beat_master):
    return form.DailyEvidence(suits, form.evidence_of(Duel(suits, master_won, beat_master)))


@pytest.mark.parametrize(("suits", "master_won"), SORTS)
def test_a_player_at_the_ceiling_expects_no_evidence_at_any_time(suits, master_won):
    """Over every way that six dailies can go. This is what the bound rests on."""
    chance = form.CEILINGS[suits][master_won]
    mean = sum(
        prod(chance if beat else 1 - chance for beat in beats)
        * 10 ** form.form_of([daily(suits, master_won, beat) for beat in beats]).latest
        for beats in product((False, True), repeat=6)
    )
    assert mean == pytest.approx(1)


def test_honest_games_bank_no_credit():
    cheating = [(1, 1)] * 6
    fresh, after_a_year = (career([(-2, 0)] * games + cheating) for games in (0, 1000))

    assert fresh.latest == pytest.approx(4.04, abs=0.01)
    assert after_a_year.latest > fresh.latest - 2.1


@pytest.mark.parametrize(
    ("scouted", "named"), [((2, 4), "42 2-suit and 4-suit"), ((4,), "21 4-suit")]
)
def test_losing_in_one_suit_count_hides_no_scouting_in_another(scouted, named):
    dailies = [daily(suits, True, suits in scouted) for suits in (1, 2, 4)] * 21

    assert form.form_of(dailies).latest > 2
    assert f"of the last {named} dailies" in form.form_sentence(dailies)


def test_a_careers_peak_counts_one_games_peak_and_no_sum_of_peaks():
    assert career([(0, 5)] * 3).peak == pytest.approx(5 + log10(3 / 103), abs=0.01)
    assert career([(400, 400)] * 2).latest == pytest.approx(798, abs=0.1)


def test_the_ladder_moves_the_ceiling_only_when_it_rules_the_usual_one_out():
    duel = Duel(2, True, True)

    def ceiling(beaten, games, like=duel):
        ladder = [like._replace(beat_master=n < beaten) for n in range(games)]
        return round(form.ceiling(duel, ladder), 2)

    assert ceiling(0, 0) == ceiling(0, 5) == ceiling(20, 40) == 0.55
    assert ceiling(0, 60, like=Duel(2, False, True)) == ceiling(0, 60, Duel(4, True, True)) == 0.55
    assert [ceiling(8, 40), ceiling(0, 200), ceiling(38, 40)] == [0.44, 0.25, 0.74]


def test_exploring_is_taking_back_a_card_that_was_seen():
    def explored(*actions):
        return form.explored(Log(opening, tuple(Turn(action, 0) for action in actions)))

    opening, line = (
        GameState.start(Rules.CLASSIC, shuffle(WIN_SEED, 1)),
        map(parse_action, WIN_LINE),
    )
    dealt = opening.apply_all([Command.DEAL])
    quiet = next(a for a in dealt.legal_actions() if not dealt.apply(a).shows_more_than(dealt))

    assert not explored(*line)
    assert not explored(Command.DEAL, quiet, Command.UNDO)
    assert explored(Command.DEAL, quiet, Command.UNDO, Command.UNDO)
    assert explored(parse_action("d1c"), Command.UNDO)


@pytest.fixture
def day(ada, db, clock):
    """Ada plays the one-suit daily, which a `won` Master won, though with no card turned."""

    def play_day(actions):
        stock()
        daily = todays_dailies()[0]
        daily.deal.house_games.create(level="master", won=True, hidden=44)
        result = play_out(daily, ada.user, actions.split())
        clock.move_to(daily.settles_at)
        catch_up()
        return result

    return play_day


@pytest.mark.slow
def test_weeks_of_beating_master_open_one_case_and_a_verdict_starts_it_afresh(day, make_api):
    rita = make_reviewer(make_api)
    for actions in ("", "deal undo d1c", *["d1c"] * 21):
        day(actions)
    assert not open_cases().exists()

    result = day("d1c")
    signal = open_cases().get().signals.get()
    assert (signal.kind, signal.result, signal.case.strong) == ("form", result, False)
    assert signal.words.startswith("Beat Master in 22 of the last 22 dailies, without")
    assert "at most 1 honest player in 1" in signal.words
    page = rita.get(page_of(signal.case)).text
    assert "<td>22 of 24</td>" in page
    assert "each of 24 dailies, from 15 Jun to 8 Jul" in page

    judge(signal.case, rita.user, Verdict.Kind.CLEAR, "Gifted.")
    day("d1c")
    assert not open_cases().exists()
    assert "each of 25 dailies" in rita.get(page_of(signal.case)).text


def test_only_earlier_ladder_games_that_stand_weigh_on_a_daily(ada, day, make_api, monkeypatch):
    deal_known_cards(monkeypatch)
    for _ in range(12):
        climb(ada)
    results = [day("d1c"), day("d1c")]

    same_day, next_day = (Assessment.objects.get(result=result).form for result in results)
    assert same_day == pytest.approx(log10(6 / (1 + 5 * 0.6)))
    assert next_day == pytest.approx(log10(6 / (1 + 5 * 9 / 21)))

    rita, games = (
        make_reviewer(make_api).user,
        list(ada.user.results.exclude(ladder_game=None).values_list("pk", flat=True)),
    )
    judge(open_case(ada.user), rita, Verdict.Kind.DISQUALIFY, "An engine's.", games)
    assert Assessment.objects.get(result=day("d1c")).form == same_day
