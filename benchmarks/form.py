"""How soon Form fires on simulated scouts, and how rarely on others: `python -m benchmarks.form`.

A career is drawn from a pool of played deals. The pool's own luck is the larger part of any
margin, so each batch of careers draws from its own resampling of it.
"""

import statistics
from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.options import pool_parser
from benchmarks.pool import SCOUT, TRIAL, WEAK_SCOUT, Results, akin, pool
from benchmarks.report import print_header, print_row, rate
from games.coach.levels import Level
from games.engine import SUIT_COUNTS
from games.fairplay.signals.form import LADDER_DAYS, DailyEvidence, Duel, evidence_of, form_of
from games.fairplay.signals.thresholds import Thresholds

DAYS_ALLOWED, HONEST_DAYS, YEAR = 21, 60, 365
BATCHES = 40

Deals = dict[int, list[Results]]


class Life(NamedTuple):
    """Three dailies a day: first as one player of the pool, and then as another."""

    blind: str
    honest_days: int
    scout: str = ""
    climbs: bool = False  # also plays a ladder game a day in each suit count, blind
    scouts: tuple[int, ...] = SUIT_COUNTS  # plays the other dailies blind
    picks: bool = False  # plays only the dailies that Master lost


CLUB, MASTER = akin(Level.CLUB), akin(Level.MASTER)
SCOUTS = {
    "from the first day": Life(CLUB, 0, SCOUT),
    f"after {HONEST_DAYS} honest days at Club's strength": Life(CLUB, HONEST_DAYS, SCOUT),
    f"after {HONEST_DAYS} at Master's": Life(MASTER, HONEST_DAYS, SCOUT),
    "the same, with a ladder game a day": Life(MASTER, HONEST_DAYS, SCOUT, climbs=True),
    "in two and four suits only, from the first day": Life(CLUB, 0, SCOUT, scouts=(2, 4)),
    "with a weak bot, from the first day": Life(CLUB, 0, WEAK_SCOUT),
    "with a weak bot, after 60 days at Club's strength, and a ladder game a day": Life(
        CLUB, HONEST_DAYS, WEAK_SCOUT, climbs=True
    ),
}
BLIND = {
    **{akin(level): Life(akin(level), YEAR) for level in Level},
    "the same, with a ladder game a day": Life(MASTER, YEAR, climbs=True),
    "the same, only where Master lost": Life(MASTER, YEAR, picks=True),
    "akin to expert, with a ladder game a day": Life(akin(Level.EXPERT), YEAR, climbs=True),
}


def duels_of(player: str, deals: Deals) -> dict[int, list[Duel]]:
    return {
        suits: [Duel.of(suits, deal[player], deal[Level.MASTER]) for deal in played]
        for suits, played in deals.items()
    }


def careers(life: Life, deals: Deals, count: int, random: Random) -> Iterator[bool]:
    """For each, whether Form fired."""
    blind = duels_of(life.blind, deals)
    scouted = duels_of(life.scout or life.blind, {suits: deals[suits] for suits in life.scouts})
    scouting = [blind | scouted] * DAYS_ALLOWED if life.scout else []
    for _ in range(count):
        ladder = {suits: deque[Duel](maxlen=LADDER_DAYS) for suits in deals}
        evidence = []
        for player in [blind] * life.honest_days + scouting:
            for suits, duels in player.items():
                daily = random.choice(duels)
                if not (life.picks and daily.master_won):
                    evidence.append(DailyEvidence(suits, evidence_of(daily, ladder[suits])))
                if life.climbs:
                    ladder[suits].append(random.choice(blind[suits]))
        yield form_of(evidence).peak >= Thresholds().form


def over_pools(life: Life, deals: Deals, count: int, random: Random) -> str:
    shares = []
    for _ in range(BATCHES):
        drawn = {suits: random.choices(each, k=len(each)) for suits, each in deals.items()}
        shares.append(statistics.fmean(careers(life, drawn, count, random)))
    low, *_, high = statistics.quantiles(shares, n=40, method="inclusive")
    return f"{low:.0%} to {high:.0%}"


def main() -> None:
    parser = pool_parser(__doc__, deals=300)
    parser.add_argument("--careers", type=int, default=1000)
    args = parser.parse_args()

    deals, random = pool(args.folder, TRIAL, args.deals), Random("form")
    print_header(f"A simulated scout, within {DAYS_ALLOWED} days", "Fired", "95% of resamplings")
    for name, life in SCOUTS.items():
        fired = sum(careers(life, deals, args.careers, random))
        spread = over_pools(life, deals, args.careers // 10, random) if fired else ""
        print_row(name, rate(fired, args.careers), spread)
    print_header(f"A simulated blind player, within {YEAR} days", "Fired")
    for name, life in BLIND.items():
        print_row(name, rate(sum(careers(life, deals, args.careers, random)), args.careers))


if __name__ == "__main__":
    main()
