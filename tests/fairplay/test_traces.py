from datetime import timedelta

from games.fairplay.actions.judging import judge
from games.fairplay.actions.traces import forget_old_traces
from games.fairplay.links import LinkedAccount, links_of
from games.fairplay.models import Case, Signal, Trace, Verdict
from games.profiles.actions import delete_account
from tests.fairplay.support import catch_up, finish, flag, make_reviewer
from tests.support import leaderboard


def hand_over_device(giver, taker):
    taker.cookies["device"] = giver.cookies["device"].value


def test_an_account_that_opens_a_deal_second_on_one_device_is_linked(ada, bob, daily, clock):
    scout = finish(ada, daily, ["deal"])
    hand_over_device(ada, bob)
    clock.shift(timedelta(minutes=30))
    finish(bob, daily)
    catch_up()

    signal = Signal.objects.get()
    assert (signal.kind, signal.case.player, signal.source) == ("linked", bob.user, scout)
    assert "30 minutes earlier" in signal.sentence


def test_a_shared_network_is_context_and_never_a_signal(ada, bob, daily):
    finish(ada, daily)
    finish(bob, daily)
    catch_up()

    assert not Case.objects.exists()
    assert links_of(bob.user) == [LinkedAccount("ada", "network", 1)]


def test_only_keyed_hashes_are_kept_and_only_for_ninety_days(ada, daily, clock):
    finish(ada, daily)
    stored = str(list(Trace.objects.values()))
    counts = []
    for days in (89, 2):
        clock.shift(timedelta(days=days))
        forget_old_traces()
        counts.append(Trace.objects.count())

    assert "127.0.0.1" not in stored
    assert ada.cookies["device"].value not in stored
    assert counts == [2, 0]


def test_deleting_the_scout_does_not_hide_the_link(ada, bob, daily):
    finish(ada, daily)
    hand_over_device(ada, bob)
    delete_account(ada.user)
    finish(bob, daily)
    catch_up()

    assert Signal.objects.get().case.player == bob.user


def test_a_bar_outlives_its_account_and_a_return_reaches_the_queue(ada, bob, make_api, dailies):
    case = flag(finish(ada, dailies[0]), pace=1)
    judge(case, make_reviewer(make_api).user, Verdict.Kind.BAR, "A bot.")
    ada.user.refresh_from_db()
    delete_account(ada.user)
    hand_over_device(ada, bob)
    finish(bob, dailies[1])
    finish(bob, dailies[2])
    catch_up()

    assert leaderboard(bob, dailies[0])["total"] == 0
    assert leaderboard(bob, dailies[1])["total"] == 1
    case = bob.user.cases.get()
    assert (case.waiting, case.signals.get().kind) == (True, "returned")
