"""How much slower each page and list gets with ten times the history.

Run it with `python -m benchmarks.history`. It builds two sites in a temporary folder, which takes
a few minutes and about a gigabyte, and fails if any route takes more than twice as long.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.pages import Visitor, median_ms
from benchmarks.report import print_header, print_row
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


def visit_new_site(folder: Path, players: int, days: int) -> Visitor:
    """As player0, who follows a few others."""
    from accounts.follows import follow
    from accounts.models import User
    from benchmarks.sites import build_site
    from games.challenges.models import Challenge

    build_site(folder, players, days)
    me, *rivals = User.objects.order_by("pk")[: FOLLOWED + 1]
    for rival in rivals:
        follow(me, rival)
    live, settled = Challenge.objects.filter(suits=2).order_by("-date")[:2]
    return Visitor(me, live=live.public_id, settled=settled.public_id)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100, help="a day, on the smaller site")
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    sizes, worst = (options.players, options.players * GROWTH), 0.0
    with throwaway_site() as folder:
        visitors = [visit_new_site(folder, players, options.days) for players in sizes]
        print_header("Median CPU ms, by players a day", *sizes, "Ratio")
        for route in ROUTES:
            small, large = median_ms(visitors, route, options.rounds)
            print_row(route, small, large, f"{large / small:.2f}")
            worst = max(worst, large / small)
    print(f"The worst ratio is {worst:.2f}. The target is at most {TARGET}.")
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
