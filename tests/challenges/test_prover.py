import re
from datetime import timedelta
from threading import Event

import pytest
from django.utils import timezone

from games.challenges import spares as pools
from games.challenges.actions import spares
from games.challenges.actions.hosting import create_challenge
from games.challenges.dailies import todays_dailies
from games.challenges.models import SpareDeal
from games.challenges.spares import DAILY_POOLS, FRIEND_POOLS
from games.engine import Status, parse_action, shuffle
from games.engine.cards import format_cards
from games.solver import Prospect, SolverResult
from plumbing.jobs import priorities
from tests.stock import stock
from tests.vectors import WIN_LINE

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(spares, "SECONDS_TO_PROVE", 0.1)
    monkeypatch.setattr(spares, "SECONDS_TO_SHORTEN", 0.5)
    monkeypatch.setattr(spares, "SECONDS_TO_SHORTEN_FOR_FRIENDS", 0.3)


def wins(spare):
    state = spare.deal.secret_record.start()
    for action in spare.secret_line.split():
        state = state.apply(parse_action(action))
    return state.status is Status.WON


@pytest.mark.slow
def test_the_worker_fills_every_pool_with_proven_deals_dailies_first(monkeypatch):
    monkeypatch.setattr(pools, "SPARE_DAYS", 2)
    monkeypatch.setattr(pools, "SPARES_FOR_FRIENDS", 1)
    while spares.fill_empty_pool() or spares.top_up_pool():
        pass

    stocked = list(SpareDeal.objects.order_by("pk"))
    assert [spare.for_dailies for spare in stocked] == [True] * 3 + [False] * 6 + [True] * 3
    assert len({spare.deal.secret_seed for spare in stocked}) == 12
    for spare in stocked:
        assert re.fullmatch("[0-9a-f]{64}", spare.deal.secret_seed)
        assert spare.deal.secret_cards == format_cards(
            shuffle(spare.deal.secret_seed, spare.deal.suits)
        )
        assert spare.deal.sealed
        assert wins(spare)


def test_a_deal_that_is_not_won_never_enters_the_stock(monkeypatch):
    monkeypatch.setattr(spares, "solve", lambda *_: SolverResult(Prospect.UNKNOWN, ()))
    spares.prove_deal(DAILY_POOLS[2])

    assert not SpareDeal.objects.exists()


def test_a_spares_line_is_shortened_once():
    stock(DAILY_POOLS[:1])

    assert spares.shorten_next()
    assert not spares.shorten_next()
    spare = SpareDeal.objects.get()
    assert len(spare.secret_line.split()) < len(WIN_LINE)
    assert wins(spare)


@pytest.mark.parametrize(("pool", "soon"), [(DAILY_POOLS[0], 2), (FRIEND_POOLS[0], 1)])
def test_only_the_spares_next_to_be_drawn_are_shortened(pool, soon):
    stock([pool], count=4)

    def shorten_all():
        while spares.shorten_next():
            pass
        return list(pool.spares.order_by("pk").values_list("shortened", flat=True))

    assert shorten_all() == [True] * soon + [False] * (4 - soon)
    day = timezone.now().date() if pool.for_dailies else None
    assert create_challenge(pool, timezone.now(), timedelta(days=1), day).par < len(WIN_LINE)
    assert shorten_all() == [True] * soon + [False] * (3 - soon)


def test_a_daily_is_shortened_sooner_and_for_longer_than_an_older_spare_for_friends(monkeypatch):
    budgets = []

    def solve(state, seconds, on_progress):
        budgets.append(seconds)
        return SolverResult(Prospect.UNKNOWN)

    monkeypatch.setattr(spares, "solve", solve)
    stock([FRIEND_POOLS[0], DAILY_POOLS[0]])

    spares.shorten_next()
    assert SpareDeal.objects.get(shortened=True).for_dailies
    spares.shorten_next()
    assert budgets == [spares.SECONDS_TO_SHORTEN, spares.SECONDS_TO_SHORTEN_FOR_FRIENDS]


def test_urgent_work_every_few_moments_does_not_undo_a_shortening(monkeypatch):
    monkeypatch.setattr(priorities, "LOOK_EVERY_SECONDS", 0)
    stock(DAILY_POOLS[:1])
    turns = []

    def urgent():
        turns.append(True)
        return len(turns) % 2 == 0

    assert priorities.run_most_urgent([urgent, spares.shorten_next], Event())

    assert len(turns) > 4
    assert len(SpareDeal.objects.get().secret_line.split()) < len(WIN_LINE)


def test_par_is_fixed_once_a_deal_is_used_even_during_its_search(monkeypatch):
    stock()
    monkeypatch.setattr(spares, "give_way", todays_dailies)

    spares.shorten_next()

    assert todays_dailies()[0].par == len(WIN_LINE)
    assert not SpareDeal.objects.exists()
