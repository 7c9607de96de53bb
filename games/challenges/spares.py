"""The stock of sealed, proven deals that challenges draw from. `prover` fills it."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from games.challenges.errors import NotReady
from games.challenges.models import SpareDeal
from games.engine import SUIT_COUNTS, Rules
from games.play.actions import create_deal

DAYS_IN_STOCK = 7
SPARES_FOR_FRIENDS = 8


class Shelf(NamedTuple):
    """One kind of spare. Dailies have their own, so that friends can never use up a day's."""

    rules: Rules
    suits: int
    for_dailies: bool

    @property
    def capacity(self) -> int:
        return DAYS_IN_STOCK if self.for_dailies else SPARES_FOR_FRIENDS

    @property
    def spares(self) -> QuerySet[SpareDeal]:
        return SpareDeal.objects.filter(
            deal__rules=self.rules.value, deal__suits=self.suits, for_dailies=self.for_dailies
        )

    @transaction.atomic
    def add(self, seed: str, solution: str) -> None:
        deal = create_deal(self.rules, self.suits, seed, sealed=True)
        SpareDeal.objects.create(deal=deal, solution=solution, for_dailies=self.for_dailies)

    def draw(self) -> SpareDeal:
        """Take the oldest spare. Rolling back the caller's transaction puts it back."""
        spare = self.spares.select_for_update(of=["self"]).order_by("pk").first()
        if spare is None:
            raise NotReady
        SpareDeal.objects.filter(pk=spare.pk).delete()
        return spare


DAILY_SHELVES = tuple(Shelf(Rules.CLASSIC, suits, for_dailies=True) for suits in SUIT_COUNTS)
FRIEND_SHELVES = tuple(
    Shelf(rules, suits, for_dailies=False) for rules in Rules for suits in SUIT_COUNTS
)
SHELVES = DAILY_SHELVES + FRIEND_SHELVES
