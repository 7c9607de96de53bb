"""The pools of sealed, proven deals that challenges draw from. `actions.spares` fills them."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.challenges.models import SpareDeal
from games.engine import SUIT_COUNTS, Rules

SPARE_DAYS = 7
SPARES_FOR_FRIENDS = 8
# Two, since a site that is started just before midnight draws two days' dailies in a row.
DAYS_SOON = 2


class SparePool(NamedTuple):
    """One kind of spare. Dailies have their own, so that friends can never use up a day's."""

    rules: Rules
    suits: int
    for_dailies: bool

    @property
    def capacity(self) -> int:
        return SPARE_DAYS if self.for_dailies else SPARES_FOR_FRIENDS

    @property
    def soon(self) -> int:
        """How many of its oldest spares count as soon to be drawn."""
        return DAYS_SOON if self.for_dailies else 1

    @property
    def spares(self) -> QuerySet[SpareDeal]:
        return SpareDeal.objects.filter(
            deal__rules=self.rules.value, deal__suits=self.suits, for_dailies=self.for_dailies
        )


DAILY_POOLS = tuple(SparePool(Rules.CLASSIC, suits, for_dailies=True) for suits in SUIT_COUNTS)
FRIEND_POOLS = tuple(
    SparePool(rules, suits, for_dailies=False) for rules in Rules for suits in SUIT_COUNTS
)
POOLS = DAILY_POOLS + FRIEND_POOLS
