"""How much slower a league of 500 opens than one of 25.

Run it with `python -m benchmarks.leagues`. Both have a year of history, monthly seasons and all
three dailies, and it is the last day of a month, on which every member has played. It fails if the
page takes more than twice as long.
"""

import argparse
import statistics
import sys
import time
from datetime import UTC, datetime, timedelta

import time_machine
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.sites import build_site
from games.simulation.throwaway import throwaway_site

SIZES = (25, 500)
TARGET = 2
NOW = datetime(2030, 7, 31, 20, tzinfo=UTC)
PAGE = "/leagues/{id}/"
ROUTES = (PAGE, "/leagues/{id}/?date=2030-03-01", "/", "/api/v1/leagues/{id}/table/", "{feed}")


class Owner:
    """Logged in, with a league of this size that is as old as the site."""

    def __init__(self, size: int, days: int) -> None:
        from accounts.models import User
        from games.leagues.actions.membership import join, start_league

        # Each has players of its own, so that the front page shows one league.
        owner, *others = User.objects.filter(memberships=None).order_by("pk")[:size]
        with time_machine.travel(NOW - timedelta(days=days)):
            league = start_league(owner, f"League of {size}", [1, 2, 4], "month")
            for member in others:
                join(member, league.invite)
        self.ids = {"id": league.public_id, "feed": f"/leagues/feeds/{league.feed_key}.atom"}
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(owner)

    def milliseconds(self, route: str) -> float:
        """Of this process's CPU, which other work on the machine disturbs least."""
        started = time.process_time()
        response = self.client.get(route.format(**self.ids))
        if response.status_code != 200:
            sys.exit(f"{route} answered {response.status_code}.")
        return 1000 * (time.process_time() - started)

    def queries(self, route: str) -> int:
        with CaptureQueriesContext(connection) as queries:
            self.milliseconds(route)
        return len(queries)


def compare(owners: list[Owner], route: str, rounds: int, note: str = "") -> float:
    queries = " and ".join(str(owner.queries(route)) for owner in owners)
    # In turns, so that both meet the same noise.
    times = [[owner.milliseconds(route) for owner in owners] for _ in range(rounds)]
    small, large = map(statistics.median, zip(*times, strict=True))
    print(f"{route + note:<48}{small:8.1f}{large:8.1f}{large / small:7.2f}  {queries}", flush=True)
    return float(large / small)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--rounds", type=int, default=25)
    options = parser.parse_args()
    with throwaway_site() as folder, time_machine.travel(NOW):
        from games.leagues.actions.seasons import sum_seasons

        call_command("collectstatic", interactive=False, verbosity=0)
        build_site(folder / "leagues.sqlite3", sum(SIZES), options.days)
        owners = [Owner(size, options.days) for size in SIZES]
        print(f"{'Median CPU ms, by members':<48}{SIZES[0]:8}{SIZES[1]:8}{'ratio':>7}  queries")
        compare(owners, PAGE, options.rounds, ", with the worker behind")
        started = time.process_time()
        sum_seasons()
        summing = time.process_time() - started
        ratio, *_ = [compare(owners, route, options.rounds) for route in ROUTES]
    print(f"The worker summed the year of both in {summing:.1f} s.")
    print(f"The page's ratio is {ratio:.2f}. The target is at most {TARGET}.")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
