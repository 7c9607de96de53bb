"""How much slower each page and list gets with ten times the history.

Run it with `python -m benchmarks.history`. It builds two sites in a temporary folder, which takes
a few minutes and about a gigabyte, and fails if any route takes more than twice as long.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.sites import build_site, use
from games.simulation.throwaway import throwaway_site

GROWTH = 10
TARGET = 2
FOLLOWED = 20
ROUTES = (
    "/",
    "/challenges/{live}/",
    "/challenges/{settled}/",
    "/standings/",
    "/standings/?period=all",
    "/standings/?period=all&following=true",
    "/archive/",
    "/archive/?page=20",
    "/players/player0/",
    "/players/player1/",
    "/following/",
    "/friends/",
    "/api/v1/daily/",
    "/api/v1/challenges/",
    "/api/v1/challenges/{live}/leaderboard/",
    "/api/v1/challenges/{live}/leaderboard/?following=true",
    "/api/v1/challenges/{settled}/leaderboard/?page=2",
    "/api/v1/challenges/{live}/field/",
    "/api/v1/standings/",
    "/api/v1/standings/?period=all",
    "/api/v1/archive/",
    "/api/v1/players/player1/",
    "/api/v1/players/player0/games/",
    "/api/v1/players/player1/games/",
    "/api/v1/statistics/",
    "/api/v1/me/following/",
)


class Visitor:
    """player0, logged in to a new site and following a few others."""

    def __init__(self, folder: Path, players: int, days: int) -> None:
        from accounts.follows import follow
        from accounts.models import User
        from games.challenges.models import Challenge

        self.site = build_site(folder / f"{players}.sqlite3", players, days)
        me, *rivals = User.objects.order_by("pk")[: FOLLOWED + 1]
        for rival in rivals:
            follow(me, rival)
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(me)
        live, settled = Challenge.objects.filter(suits=2).order_by("-date")[:2]
        self.ids = {"live": live.public_id, "settled": settled.public_id}

    def milliseconds(self, route: str) -> float:
        """Of this process's CPU, which other work on the machine disturbs least."""
        use(self.site)
        started = time.process_time()
        response = self.client.get(route.format(**self.ids))
        spent = time.process_time() - started
        if response.status_code != 200:
            sys.exit(f"{route} answered {response.status_code}.")
        return 1000 * spent

    def slowest_query(self, route: str) -> str:
        use(self.site)
        with CaptureQueriesContext(connection) as queries:
            self.milliseconds(route)
        return max(queries, key=lambda query: float(query["time"]))["sql"]


def compare(small: Visitor, large: Visitor, route: str, rounds: int) -> float:
    # In turns, so that both meet the same noise. The first round only warms the caches.
    times = [(small.milliseconds(route), large.milliseconds(route)) for _ in range(rounds + 1)]
    before = statistics.median(pair[0] for pair in times[1:])
    after = statistics.median(pair[1] for pair in times[1:])
    print(f"{route:<56}{before:8.1f}{after:8.1f}{after / before:7.2f}", flush=True)
    if after / before > TARGET:
        print(f"  Slowest query: {large.slowest_query(route)}")
    return after / before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100, help="a day, on the smaller site")
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    sizes = (options.players, options.players * GROWTH)
    with throwaway_site() as folder:
        call_command("collectstatic", interactive=False, verbosity=0)
        small, large = (Visitor(folder, players, options.days) for players in sizes)
        print(f"{'Median CPU ms, by players a day':<56}{sizes[0]:8}{sizes[1]:8}{'ratio':>7}")
        worst = max(compare(small, large, route, options.rounds) for route in ROUTES)
    print(f"The worst ratio is {worst:.2f}. The target is at most {TARGET}.")
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
