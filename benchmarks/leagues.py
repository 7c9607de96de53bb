"""How much slower a league of 500 opens than one of 25.

Run it with `python -m benchmarks.leagues`. Both have a year of history, monthly seasons and all
three dailies, and it is the last day of a month, on which every member has played. It fails if the
page takes more than twice as long.
"""

import argparse
import sys
from datetime import UTC, datetime, timedelta

import time_machine

from benchmarks.pages import Visitor, median_ms
from benchmarks.report import print_header, print_row
from games.simulation.throwaway import throwaway_site

SIZES = (25, 500)
TARGET = 2
NOW = datetime(2030, 7, 31, 20, tzinfo=UTC)
PAGE = "/leagues/{id}/"


def start_league_of(size: int, days: int) -> Visitor:
    """It is as old as the site. Returns its owner."""
    from accounts.models import User
    from games.leagues.actions.membership import join, start_league

    # Each league has players of its own.
    owner, *others = User.objects.filter(memberships=None).order_by("pk")[:size]
    with time_machine.travel(NOW - timedelta(days=days)):
        league = start_league(owner, f"League of {size}", [1, 2, 4], "month")
        for member in others:
            join(member, league.invite)
    return Visitor(owner, id=league.public_id)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--rounds", type=int, default=25)
    options = parser.parse_args()
    with throwaway_site() as folder, time_machine.travel(NOW):
        from benchmarks.sites import build_site
        from games.leagues.actions.seasons import sum_seasons

        build_site(folder, sum(SIZES), options.days)
        owners = [start_league_of(size, options.days) for size in SIZES]
        print_header("Median CPU ms, by members", *SIZES)
        print_row("With the worker behind", *median_ms(owners, PAGE, options.rounds))
        sum_seasons()
        small, large = median_ms(owners, PAGE, options.rounds)
        print_row("With the seasons summed", small, large)
    print(f"The ratio is {large / small:.2f}. The target is at most {TARGET}.")
    sys.exit(large / small > TARGET)


if __name__ == "__main__":
    main()
