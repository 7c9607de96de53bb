"""Rate limits. Counting is one atomic increment, which DRF's own throttles are not."""

import time
from collections import Counter
from dataclasses import dataclass, field
from math import ceil

from django.conf import settings
from django.http import HttpRequest
from rest_framework.exceptions import Throttled

from plumbing.addresses import address_of
from plumbing.cache import count_up

DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Limit:
    """So many in each window of time. Without an account, a whole office shares one address."""

    name: str
    per_account: int
    per_address: int
    seconds: int = 60
    # Accounts count toward their address too, so that making more of them gains nothing.
    pooled: bool = False
    # A process counts this many in advance, which spares the rest of them a trip to Redis.
    at_once: int = 1
    # What it has counted and not yet used: by the window of time, and then by whose it is.
    _credit: dict[float, Counter[str]] = field(default_factory=dict, init=False, compare=False)

    @property
    def seconds_kept(self) -> int:
        return 2 * self.seconds

    def spend(self, request: HttpRequest, cost: int = 1) -> None:
        """Count this request, and raise `Throttled` if it is one too many."""
        account = request.user.pk
        wait = self.spend_as(account, cost) if account else 0
        if not wait and (self.pooled or not account):
            wait = self.spend_from(address_of(request), cost)
        if wait:
            raise Throttled(wait)

    def spend_as(self, account: int, cost: int = 1) -> int:
        """Returns 0, or else the seconds to wait."""
        return self._spend(f"account:{account}", self.per_account, cost)

    def spend_from(self, address: str, cost: int = 1) -> int:
        """Returns 0, or else the seconds to wait."""
        return self._spend(f"address:{address}", self.per_address, cost)

    def _spend(self, who: str, allowed: int, cost: int) -> int:
        if not settings.SPIDER_RATE_LIMITS:
            return 0
        window, elapsed = divmod(time.time(), self.seconds)
        key = f"limit:{self.name}:{who}:{window:.0f}"
        if cost < self.at_once and self._use_credit(window, key, allowed, cost):
            return 0
        return 0 if self._count(key, allowed, cost) else ceil(self.seconds - elapsed)

    def _use_credit(self, window: float, key: str, allowed: int, cost: int) -> bool:
        if (credit := self._credit.get(window)) is None:
            self._credit.clear()
            credit = self._credit[window] = Counter()
        if credit[key] < cost:
            if not self._count(key, allowed, self.at_once):
                return False
            credit[key] += self.at_once
        credit[key] -= cost
        return True

    def _count(self, key: str, allowed: int, cost: int) -> bool:
        if count_up(key, self.seconds_kept, cost) <= allowed:
            return True
        if cost > 1:
            # What is left may still pay for something smaller.
            count_up(key, self.seconds_kept, -cost)
        return False
