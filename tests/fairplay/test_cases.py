from datetime import timedelta

import pytest

from games.challenges.dailies import todays_dailies
from games.fairplay.access import open_cases, queue_for
from games.fairplay.actions import assessing, reporting
from games.fairplay.actions.cases import lapse_weak_cases
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.models import Assessment, Case, Report, Signal, Verdict
from games.fairplay.signals.log import Reading
from games.profiles.actions import delete_account
from plumbing.jobs.queues import CLAIM
from tests.fairplay.support import catch_up, finish, flag, make_reviewer
from tests.support import enter, error_of, export, leaderboard, resign, start_practice
from tests.vectors import WIN_LINE


def report(api, result, **body):
    return api.post(f"/api/v1/games/{result.game.public_id}/report/", body)


def test_an_instant_win_opens_a_case_but_punishes_nobody(ada, bob, daily, clock):
    finish(ada, daily, WIN_LINE)
    finish(bob, daily)
    resign(bob, start_practice(bob))
    catch_up()

    case = Case.objects.get()
    assert (case.player, case.best_rank) == (ada.user, 1)
    assert case.signals.get(kind="pace").thresholds == "v4"
    assert leaderboard(ada, daily)["me"]["rank"] == 1
    assert list(Assessment.objects.values_list("stage", flat=True)) == [Assessment.Stage.ENDED] * 2

    clock.move_to(daily.settles_at)
    catch_up()
    assert set(Assessment.objects.values_list("stage", flat=True)) == {Assessment.Stage.FINAL}
    assert Case.objects.get() == case
    assert "pace" not in str(export(ada))


def test_a_signal_that_the_whole_field_explains_is_withdrawn(ada, daily, clock):
    result = finish(ada, daily)
    catch_up()
    flag(result, copied=30)
    clock.move_to(daily.settles_at)
    catch_up()

    assert not Signal.objects.exists()
    assert not open_cases().exists()


@pytest.mark.parametrize(
    ("signals", "strong"),
    [
        ({"pace": 1}, False),
        ({"foresight": 5.9}, False),
        ({"foresight": 4, "too_good": 1, "foresight_total": 5}, False),
        ({"foresight": 6}, True),
        ({"foresight_total": 6}, True),
        ({"form": 3.9, "foresight": 3}, False),
        ({"form": 4}, True),
        ({"engine_play": 9}, False),
        ({"engine_play": 10}, True),
        ({"engine_play": 4, "form": 2}, True),
        ({"foresight": 3, "linked": 1}, True),
        ({"pace": 1, "copied": 30}, True),
    ],
)
def test_a_strong_case_needs_two_independent_signals_or_an_overwhelming_one(
    ada, daily, signals, strong
):
    case = flag(finish(ada, daily), **signals)

    assert (case.strong, case.waiting) == (strong, strong)


def test_the_queue_goes_by_strength_then_by_the_rank_at_stake(make_api, daily):
    low, lower, top = (
        finish(make_api(name), daily, line)
        for name, line in (("low", []), ("lower", ["deal"]), ("top", ["d1c"]))
    )
    flag(low, pace=1)
    flag(top, pace=1)
    flag(lower, pace=1, copied=30)

    assert [case.player.username for case in open_cases()] == ["lower", "top", "low"]


def test_a_players_evidence_gathers_in_one_case(ada, bob, dailies):
    first, second = finish(ada, dailies[0]), finish(ada, dailies[1])
    flag(first, pace=1)
    flag(second, copied=30)
    report(bob, second)

    assert Case.objects.get().headline == "Pace, Copied line, 1 cheating report"


def test_only_weak_cases_lapse_after_fourteen_days(ada, bob, daily, clock):
    flag(finish(ada, daily), pace=1)
    strong = flag(finish(bob, daily), foresight=9)
    counts = []
    for days in (13, 2):
        clock.shift(timedelta(days=days))
        lapse_weak_cases()
        counts.append(open_cases().count())

    assert (counts, open_cases().get()) == ([2, 1], strong)


def test_a_cleared_case_reopens_only_on_new_evidence(ada, make_api, dailies):
    result = finish(ada, dailies[0])
    judge(flag(result, pace=1), make_reviewer(make_api).user, Verdict.Kind.CLEAR, "Just quick.")

    flag(result, pace=2)
    assert not open_cases().exists()
    assert flag(finish(ada, dailies[1]), pace=1).is_open


@pytest.mark.parametrize("reason", ["cheating", "username"])
def test_every_report_waits_for_a_reviewer(ada, bob, make_api, daily, reason):
    result, rita = finish(ada, daily), make_reviewer(make_api).user
    judge(flag(result, pace=1), rita, Verdict.Kind.CLEAR, "Just quick.")

    for reporter, comment in ((bob, ""), (make_api("cy"), ""), (bob, "And another thing.")):
        report(reporter, result, reason=reason, comment=comment)
        case = queue_for(rita).get()
        assert (case.strong, case.reports.get().comment) == (False, comment)
        judge(case, rita, Verdict.Kind.CLEAR, "Still fine.")
    for _ in range(2):
        report(bob, result, reason=reason)
    assert open_cases().get().reports.count() == 1


def test_a_case_lapses_with_the_account_that_reported_it(ada, bob, daily):
    report(bob, finish(ada, daily))
    delete_account(bob.user)

    assert Case.objects.get().status == "lapsed"


def test_foresight_adds_up_over_settled_dailies_and_banks_no_credit(ada, make_api, dailies, clock):
    def day_with(final):
        daily = todays_dailies()[0]
        result = finish(ada, daily)
        catch_up()
        Assessment.objects.filter(result=result).update(foresight_final=final, foresight_peak=2.9)
        clock.move_to(daily.settles_at)
        catch_up()
        return [round(case.signals.get().value, 1) for case in open_cases()]

    assert [day_with(-20), day_with(2.8), day_with(2.8)] == [[], [], [3.6]]
    judge(open_cases().get(), make_reviewer(make_api).user, Verdict.Kind.CLEAR, "Luck.")
    assert day_with(1) == []


def test_a_game_whose_worker_died_is_assessed_by_the_next(ada, daily, clock, monkeypatch):
    finish(ada, daily)

    def killed(*arguments):
        raise SystemExit

    monkeypatch.setattr(assessing, "pace", lambda *_: Reading(True, 1, "Quick."))
    with monkeypatch.context() as patch:
        patch.setattr(assessing, "file_readings", killed)
        with pytest.raises(SystemExit):
            catch_up()
    clock.shift(CLAIM)
    catch_up()

    assert Signal.objects.get().kind == "pace"


def test_reports_alone_never_make_a_strong_case(ada, make_api, daily):
    result = finish(ada, daily)
    for n in range(12):
        reporter = make_api(f"reporter-{n}")
        assert {report(reporter, result, comment="<b>").status_code for _ in range(2)} == {204}

    case = Case.objects.get()
    assert (case.strong, case.strength, Report.objects.count()) == (False, 9, 12)


def test_reports_are_limited_to_games_on_a_board(ada, bob, guest, dailies, monkeypatch):
    monkeypatch.setattr(reporting, "REPORTS_PER_DAY", 1)
    first, second = finish(ada, dailies[0]), finish(ada, dailies[1])
    unfinished = enter(ada, dailies[2])

    assert error_of(report(guest, first)) == (401, "not_authenticated")
    assert error_of(report(ada, first)) == (403, "own_game")
    assert error_of(report(bob, first, comment="x" * 501)) == (400, "invalid")
    assert bob.post(f"/api/v1/games/{unfinished['id']}/report/").status_code == 404
    assert report(bob, first).status_code == 204
    assert error_of(report(bob, second)) == (429, "report_limit")


def test_a_game_that_breaks_a_signal_does_not_stop_the_others(ada, bob, daily, monkeypatch, caplog):
    def pace(log, thresholds):
        return Reading(True, 1 / len(log.turns), "Quick.")

    monkeypatch.setattr(assessing, "pace", pace)
    finish(ada, daily)
    finish(bob, daily, ["deal"])
    catch_up()

    assert Signal.objects.get().case.player == bob.user
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    ("module", "name"),
    [(assessing, "foresight"), (assessing, "too_good"), (assessing, "summarise")],
)
def test_a_broken_signal_stops_no_other_and_is_tried_until_it_works(
    ada, make_api, daily, clock, monkeypatch, module, name
):
    def fired():
        return set(Signal.objects.values_list("kind", flat=True))

    result, rita = finish(ada, daily, ["deal"]), make_reviewer(make_api)
    for signal in ("foresight", "pace"):
        monkeypatch.setattr(assessing, signal, lambda *_: Reading(True, 4, "Fired."))
    monkeypatch.setattr(
        assessing, "too_good", lambda key, field, *_: Reading(key in field.games, 1, "")
    )
    with monkeypatch.context() as patch:
        patch.setattr(module, name, lambda *_: 1 / 0)
        catch_up()
        clock.move_to(daily.settles_at)
        catch_up()
    assert fired() == {"pace", "too_good" if name == "foresight" else "foresight"}
    page = f"/admin/fairplay/case/{result.signals.first().case_id}/"
    assert "Not fully checked" in rita.get(page).text

    clock.shift(assessing.RETRY_AFTER)
    catch_up()
    assert fired() == {"foresight", "pace", "too_good"}
    assert "Not fully checked" not in rita.get(page).text


def test_a_game_played_under_a_bar_is_checked_when_the_bar_is_lifted(
    ada, make_api, daily, monkeypatch
):
    rita = make_reviewer(make_api).user
    bar = judge(open_case(ada.user), rita, Verdict.Kind.BAR, "A bot.")
    monkeypatch.setattr(assessing, "pace", lambda *_: Reading(True, 1, "Quick."))
    finish(ada, daily)
    catch_up()
    assert not open_cases().exists()

    reverse(bar, rita, "Served.")
    catch_up()
    assert open_cases().get().headline == "Pace"
