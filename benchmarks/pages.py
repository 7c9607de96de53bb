"""Times requests that go through Django's whole stack in this process."""

from statistics import median
from typing import TYPE_CHECKING

from django.db import connections
from django.test import Client

from benchmarks.timing import timed

if TYPE_CHECKING:
    from accounts.models import User


class Visitor:
    """Logged in to the site that is in use now. `ids` fill the braces in a route."""

    def __init__(self, user: "User", **ids: object) -> None:
        self._site, self._ids = connections["default"], ids
        self._client = Client(headers={"host": "localhost"})
        self._client.force_login(user)

    def milliseconds(self, route: str) -> float:
        connections["default"] = self._site
        response, seconds = timed(self._client.get, route.format(**self._ids))
        if response.status_code != 200:
            raise SystemExit(f"{route} answered {response.status_code}.")
        return 1000 * seconds


def median_ms(visitors: list[Visitor], route: str, rounds: int) -> list[float]:
    # In turns, so that all meet the same noise. The first round only warms the caches.
    _, *times = ([each.milliseconds(route) for each in visitors] for _ in range(rounds + 1))
    return [round(median(own), 1) for own in zip(*times, strict=True)]
