"""A verdict or a deletion that covers many games goes in small steps, to the same end."""

import pytest

from accounts.models import User
from games.fairplay.actions import sanctions
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.models import Verdict
from games.ladder.actions import rating
from games.ladder.models import LadderGame
from games.profiles import actions as profiles
from games.results.models import Result
from plumbing.jobs.queues import FIRST_DELAY
from spider_site.operations.verification import differences
from tests.fairplay.support import finish, make_reviewer
from tests.ladder.support import climb, deal_known_cards, ladder
from tests.vectors import WIN_LINE

pytestmark = pytest.mark.sqlite

BATCH = 2


@pytest.fixture
def rita(ada, make_api, dailies, monkeypatch):
    """The reviewer of ada, who has three games on boards and five on the ladder."""
    deal_known_cards(monkeypatch)
    for module in (sanctions, rating, profiles):
        monkeypatch.setattr(module, "BATCH", BATCH)
    for daily in dailies:
        finish(ada, daily)
    for moves in (0, 9, 3, 0, 9):
        climb(ada, WIN_LINE[:moves])
    return make_reviewer(make_api).user


def stored():
    return set(Result.objects.values_list("pk", "eligible", "ladder_game__rating"))


def work_off():
    """A step marks one batch of games and rates one, and `verify` finds no fault after it."""
    before = stored()
    while sanctions.enforce_next_batch() or rating.rate_next_batch():
        before, changed = stored(), stored() - before
        assert len(changed) <= 2 * BATCH
        assert list(differences()) == []


def on_board(api, daily):
    return api.get(f"/api/v1/challenges/{daily.public_id}/leaderboard/").json()["total"]


def test_a_bar_and_its_reversal(ada, rita, dailies):
    games, me = stored(), ladder(ada)["me"]

    bar = judge(open_case(ada.user), rita, Verdict.Kind.BAR, "An engine.")
    assert [on_board(ada, daily) for daily in dailies] == [1, 0, 0]
    assert ladder(ada)["me"] is None
    work_off()
    assert (on_board(ada, dailies[0]), ladder(ada)["me"]) == (0, None)

    reverse(bar, rita, "A person.")
    assert len(stored() & games) == BATCH
    work_off()
    assert (stored(), ladder(ada)["me"]) == (games, me)


def test_a_reversal_that_overtakes_its_bar(ada, rita):
    games = stored()
    bar = judge(open_case(ada.user), rita, Verdict.Kind.BAR, "An engine.")
    sanctions.enforce_next_batch()
    reverse(bar, rita, "A person.")
    work_off()

    assert stored() == games


def test_disqualifying_a_first_game_rates_all_the_later_ones_again(ada, rita):
    first, before = LadderGame.objects.earliest("pk").pk, ladder(ada)["me"]
    judge(open_case(ada.user), rita, Verdict.Kind.DISQUALIFY, "Seen.", [first])
    assert list(differences()) == []
    work_off()

    assert ladder(ada)["me"]["games"] == before["games"]
    assert ladder(ada)["me"]["rating"] <= before["rating"]


@pytest.mark.parametrize("is_lifted", [False, True])
def test_a_verdict_reaches_the_games_of_an_account_deleted_meanwhile(ada, rita, is_lifted):
    bar = judge(open_case(ada.user), rita, Verdict.Kind.BAR, "An engine.")
    if is_lifted:
        work_off()
        reverse(bar, rita, "A person.")
    profiles.delete_account(ada.user)
    work_off()

    assert list(Result.objects.values_list("eligible", flat=True)) == [is_lifted] * 3


def test_the_worker_finishes_a_deletion_that_was_cut_short(
    ada, rita, guest, daily, clock, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(profiles, "_delete_the_rest", lambda user: None)
        profiles.delete_account(ada.user)
    assert ada.user.games.count() <= BATCH
    assert ada.get("/api/v1/me/").status_code in (401, 403)
    assert list(differences()) == []

    clock.shift(FIRST_DELAY)
    while profiles.finish_next_deletion():
        pass

    assert not User.objects.filter(username="ada").exists()
    assert (LadderGame.objects.count(), on_board(guest, daily)) == (0, 1)
    assert list(differences()) == []
