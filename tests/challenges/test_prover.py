import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.challenges import spares
from games.challenges.actions import proving
from games.challenges.actions.hosting import create_challenge
from games.challenges.dailies import todays_dailies
from games.challenges.models import SpareDeal
from games.challenges.spares import DAILY_SHELVES, FRIEND_SHELVES
from games.engine import Status, parse_action, shuffle
from games.engine.cards import format_cards
from games.solver import Prospect, SolverResult
from spider_site.background.searches import search_next
from tests.stock import stock
from tests.vectors import WIN_LINE

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(proving, "SECONDS_TO_PROVE", 0.1)
    monkeypatch.setattr(proving, "SECONDS_TO_SHORTEN", 0.5)
    monkeypatch.setattr(proving, "SECONDS_TO_SHORTEN_FOR_FRIENDS", 0.3)


def wins(spare):
    state = spare.deal.secret_record.start()
    for action in spare.secret_solution.split():
        state = state.apply(parse_action(action))
    return state.status is Status.WON


def test_the_worker_fills_every_shelf_with_proven_deals_dailies_first(monkeypatch):
    monkeypatch.setattr(spares, "SPARE_DAYS", 2)
    monkeypatch.setattr(spares, "SPARES_FOR_FRIENDS", 1)
    while proving.shelves_in_need():
        assert search_next(should_stop=lambda: False)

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
    monkeypatch.setattr(proving, "solve", lambda *_: SolverResult(Prospect.UNKNOWN, ()))
    proving.prove_deal(DAILY_SHELVES[2])

    assert not SpareDeal.objects.exists()


def test_a_spares_line_is_shortened_once():
    stock(DAILY_SHELVES[:1])

    assert proving.shorten_next(lambda: False)
    assert not proving.shorten_next(lambda: False)
    spare = SpareDeal.objects.get()
    assert len(spare.secret_solution.split()) < len(WIN_LINE)
    assert wins(spare)


@pytest.mark.parametrize(("shelf", "soon"), [(DAILY_SHELVES[0], 2), (FRIEND_SHELVES[0], 1)])
def test_only_the_spares_next_to_be_drawn_are_shortened(shelf, soon):
    stock([shelf], count=4)

    def shorten_all():
        while proving.shorten_next(lambda: False):
            pass
        return list(shelf.spares.order_by("pk").values_list("shortened", flat=True))

    assert shorten_all() == [True] * soon + [False] * (4 - soon)
    day = timezone.now().date() if shelf.for_dailies else None
    assert create_challenge(shelf, timezone.now(), timedelta(days=1), day).par < len(WIN_LINE)
    assert shorten_all() == [True] * soon + [False] * (3 - soon)


def test_a_daily_is_shortened_sooner_and_for_longer_than_an_older_spare_for_friends(monkeypatch):
    budgets = []

    def solve(state, seconds, on_progress):
        budgets.append(seconds)
        return SolverResult(Prospect.UNKNOWN)

    monkeypatch.setattr(proving, "solve", solve)
    stock([FRIEND_SHELVES[0], DAILY_SHELVES[0]])

    proving.shorten_next(lambda: False)
    assert SpareDeal.objects.get(shortened=True).for_dailies
    proving.shorten_next(lambda: False)
    assert budgets == [proving.SECONDS_TO_SHORTEN, proving.SECONDS_TO_SHORTEN_FOR_FRIENDS]


def test_shortening_gives_way_to_urgent_work_and_comes_back():
    stock(DAILY_SHELVES[:1])

    assert proving.shorten_next(lambda: True)
    assert not SpareDeal.objects.get().shortened


def test_par_is_fixed_once_a_deal_is_used_even_during_its_search():
    stock()

    proving.shorten_next(should_stop=lambda: not todays_dailies())

    assert todays_dailies()[0].par == len(WIN_LINE)
    assert not SpareDeal.objects.exists()
