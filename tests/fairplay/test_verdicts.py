import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from accounts.models import User
from games.challenges.actions.boards import settle_due
from games.fairplay.access import CLAIM_LIFE, open_cases, queue_for
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.actions.reviewers import claim
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Verdict
from games.fairplay.models.verdicts import LogIsAppendOnly
from games.profiles.actions import delete_account
from tests.fairplay.support import catch_up, finish, flag, make_reviewer
from tests.support import PASSWORD, enter, error_of, leaderboard, send

Kind = Verdict.Kind


@pytest.fixture
def rita(make_api):
    return make_reviewer(make_api).user


@pytest.fixture
def result(ada, bob, daily):
    finish(bob, daily)
    return finish(ada, daily, ["d1c"])


@pytest.fixture
def case(result):
    catch_up()
    return flag(result, foresight=9)


def names(api, challenge):
    return [row["username"] for row in leaderboard(api, challenge)["entries"]]


def decisions(api):
    return api.get("/api/v1/me/decisions/").json()["results"]


def appeal(api, verdict):
    return api.post(f"/api/v1/me/decisions/{verdict.public_id}/appeal/", {"text": "It was luck."})


def test_boards_streaks_and_standings_follow_a_verdict_and_its_reversal(
    ada, daily, clock, rita, result, case
):
    def standing():
        catch_up()
        table = ada.get("/api/v1/standings/?period=all").json()["entries"]
        streak = ada.get("/api/v1/players/ada/").json()["streaks"]["current"]
        return names(ada, daily), [(row["username"], row["points"]) for row in table], streak

    clock.move_to(daily.settles_at)
    before = standing()
    verdict = judge(case, rita, Kind.DISQUALIFY, "A solver's line.", [result.pk])
    during = standing()
    reverse(verdict, rita, "My mistake.")

    assert before == standing() == (["ada", "bob"], [("ada", 1), ("bob", 0)], 1)
    assert during == (["bob"], [("bob", 0)], 0)


def test_a_barred_player_plays_on_unranked_until_every_verdict_is_lifted(
    ada, dailies, rita, result, case
):
    judge(case, rita, Kind.DISQUALIFY, "First.", [result.pk])
    bar = judge(open_case(ada.user), rita, Kind.BAR, "Again.")
    finish(ada, dailies[1])
    assert names(ada, dailies[1]) == []

    reverse(bar, rita, "Served.")
    assert (names(ada, dailies[0]), names(ada, dailies[1])) == (["bob"], ["ada"])


def test_a_bar_takes_as_many_statements_for_three_games_as_for_one(ada, bob, dailies, rita):
    def statements_to_bar(api, challenges):
        for challenge in challenges:
            finish(api, challenge)
        case = open_case(api.user)
        with CaptureQueriesContext(connection) as statements:
            judge(case, rita, Kind.BAR, "A solver's lines.")
        return len(statements)

    assert statements_to_bar(ada, dailies) == statements_to_bar(bob, dailies[:1])
    assert [names(ada, daily) for daily in dailies] == [[], [], []]


def test_a_suspended_player_cannot_play_but_can_appeal(ada, dailies, rita, case):
    game = enter(ada, dailies[1])
    verdict = judge(case, rita, Kind.SUSPEND, "Abuse.")

    refusals = [
        send(ada, game, "deal"),
        ada.post("/api/v1/games/", {"suits": 1}),
        ada.post("/api/v1/challenges/", {"suits": 1}),
        ada.post(f"/api/v1/challenges/{dailies[2].public_id}/play/"),
    ]
    assert set(map(error_of, refusals)) == {(403, "suspended")}
    assert appeal(ada, verdict).status_code == 201
    reverse(verdict, rita, "Granted.")
    assert send(ada, game, "deal").status_code == 200


def test_a_name_taken_away_still_logs_in_and_cannot_be_taken(ada, daily, rita, case):
    verdict = judge(case, rita, Kind.RENAME, "Offensive.")
    account = {"username": "Ada", "password": PASSWORD}

    assert names(ada, daily)[0].startswith("player-")
    assert APIClient().post("/api/v1/auth/token/", account).status_code == 200
    assert APIClient().post("/api/v1/auth/signup/", account).status_code == 400
    assert ada.get("/api/v1/players/ada/").status_code == 404
    reverse(verdict, rita, "Harmless.")
    assert names(ada, daily)[0] == "ada"


def test_a_reserved_name_comes_back_and_a_look_alike_cannot_take_one_meanwhile(make_user, rita):
    verdicts = [
        judge(open_case(make_user(name)), rita, Kind.RENAME, "Rude.") for name in ("admin", "Ian")
    ]
    account = {"username": "lan", "password": PASSWORD}
    assert error_of(APIClient().post("/api/v1/auth/signup/", account)) == (400, "invalid")

    for verdict in verdicts:
        reverse(verdict, rita, "Harmless.")
    assert set(User.objects.values_list("username", flat=True)) == {"rita", "admin", "Ian"}


def test_reopening_a_deleted_accounts_appeal_touches_nobody_elses_case(ada, bob, rita):
    appeal(ada, judge(open_case(ada.user), rita, Kind.RENAME, "Rude."))
    refusal = judge(open_case(ada.user), rita, Kind.UPHOLD, "Still rude.")
    delete_account(ada.user)
    bobs = open_case(bob.user)
    reverse(Verdict.objects.get(pk=refusal.pk), rita, "Look again.")

    assert (bobs.appeals.count(), queue_for(rita).get().player) == (0, None)


def test_the_player_learns_the_kind_of_decision_and_nothing_else(ada, bob, rita, result, case):
    verdict = judge(case, rita, Kind.DISQUALIFY, "A solver's line.", [result.pk])

    (told,) = decisions(ada)
    del told["at"]
    assert told == {
        "id": verdict.public_id,
        "kind": "disqualify",
        "games": [result.game.public_id],
        "reversed": False,
        "appeal": None,
    }
    assert User.objects.get(pk=ada.user.pk).has_notice
    assert (decisions(bob), appeal(bob, verdict).status_code) == ([], 404)


def test_an_appeal_joins_the_queue_once_and_needs_an_answer(ada, daily, clock, rita, case):
    clock.move_to(daily.settles_at)
    settle_due()
    verdict = judge(case, rita, Kind.BAR, "A bot.")
    assert appeal(ada, verdict).json()["appeal"] == "pending"
    appealed = queue_for(rita).get()
    with pytest.raises(CannotJudge, match="Answer the appeal"):
        judge(appealed, rita, Kind.CLEAR, "Fine.")

    refusal = judge(appealed, rita, Kind.UPHOLD, "Still a bot.")
    assert decisions(ada)[0]["appeal"] == "upheld"
    assert error_of(appeal(ada, verdict)) == (409, "cannot_appeal")

    reverse(refusal, rita, "Look again.")
    assert queue_for(rita).get().headline == "Appeal"
    reverse(verdict, rita, "Not a bot.")
    assert (decisions(ada)[0]["appeal"], open_cases().exists()) == ("reversed", False)


def test_reversing_a_clearance_brings_the_case_back(ada, rita, case):
    cleared = judge(case, rita, Kind.CLEAR, "Luck.")
    assert decisions(ada) == []
    reverse(cleared, rita, "Too much luck.")

    assert queue_for(rita).get().headline == "Foresight"
    with pytest.raises(CannotJudge, match="already been reversed"):
        reverse(cleared, rita, "Again.")


def test_the_log_cannot_be_edited_and_outlives_the_account(ada, rita, case):
    verdict = judge(case, rita, Kind.BAR, "A bot.")
    log = Verdict.objects.all()
    for change in (verdict.save, verdict.delete, log.delete, lambda: log.update(note="")):
        with pytest.raises(LogIsAppendOnly):
            change()

    delete_account(ada.user)
    assert list(log.values_list("player", "reviewer", "note")) == [(None, "rita", "A bot.")]


def test_a_deleted_accounts_game_can_still_be_disqualified(ada, bob, daily, rita, result, case):
    delete_account(ada.user)
    case.refresh_from_db()
    judge(case, rita, Kind.DISQUALIFY, "A solver's line.", [result.pk])

    assert names(bob, daily) == ["bob"]


def test_a_verdict_needs_a_note_an_open_case_and_the_players_own_games(bob, rita, case):
    with pytest.raises(CannotJudge, match="note"):
        judge(case, rita, Kind.BAR, "  ")
    with pytest.raises(CannotJudge, match="at least one"):
        judge(case, rita, Kind.DISQUALIFY, "Wrong game.", [bob.user.results.get().pk])
    with pytest.raises(CannotJudge, match="Another reviewer"):
        judge(case, bob.user, Kind.BAR, "I am no reviewer.")
    judge(case, rita, Kind.CLEAR, "Luck.")
    with pytest.raises(CannotJudge, match="closed"):
        judge(case, rita, Kind.BAR, "Twice.")


def test_a_claim_keeps_other_reviewers_away_until_it_lapses(make_api, clock, rita, case):
    sam = make_reviewer(make_api, "sam").user
    assert claim(case, rita)

    assert (claim(case, sam), queue_for(sam).exists()) == (False, False)
    with pytest.raises(CannotJudge, match="rita has claimed"):
        judge(case, sam, Kind.CLEAR, "Luck.")
    clock.shift(CLAIM_LIFE)
    assert judge(case, sam, Kind.CLEAR, "Luck.").reviewer == "sam"


def test_only_a_sole_reviewer_judges_their_own_case_and_the_log_says_so(make_api, rita):
    assert judge(open_case(rita), rita, Kind.CLEAR, "Me.").own_case

    make_api("boss", is_staff=True, is_superuser=True)
    with pytest.raises(CannotJudge, match="Another reviewer"):
        judge(open_case(rita), rita, Kind.CLEAR, "Me again.")


def test_verdicts_on_a_deleted_account_are_reversed_one_by_one(ada, bob, daily, rita, result, case):
    disqualified = judge(case, rita, Kind.DISQUALIFY, "First.", [result.pk])
    bar = judge(open_case(ada.user), rita, Kind.BAR, "Again.")
    judge(open_case(ada.user), rita, Kind.RENAME, "And rude.")
    delete_account(ada.user)

    reverse(Verdict.objects.get(pk=disqualified.pk), rita, "Lifted.")
    assert names(bob, daily) == ["bob"]
    reverse(Verdict.objects.get(pk=bar.pk), rita, "Lifted.")
    assert names(bob, daily) == ["[deleted]", "bob"]
    assert not result.traces.filter(left_barred=True).exists()
    assert not Verdict.objects.exclude(old_name="").exists()
