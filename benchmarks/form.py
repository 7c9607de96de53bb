"""How soon Form fires on simulated scouts, and how rarely on others: `python -m benchmarks.form`.

A career is drawn from a pool of played deals. The pool's own luck is the larger part of any
margin, so each batch of careers draws from its own resampling of it.
"""

import argparse
import statistics
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.pool import SCOUT, TRIAL, WEAK_SCOUT, Results, akin, pool
from benchmarks.rates import rate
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


def careers(life: Life, deals: Deals, count: int, random: Random) -> Iterator[int | None]:
    """For each, the day on which Form fired, counting from the first scouted one."""
    blind = duels_of(life.blind, deals)
    scouted = duels_of(life.scout or life.blind, {suits: deals[suits] for suits in life.scouts})
    scouting = [blind | scouted] * DAYS_ALLOWED if life.scout else []
    for _ in range(count):
        ladder = {suits: deque[Duel](maxlen=LADDER_DAYS) for suits in deals}
        days, evidence = [], []
        for day, player in enumerate([blind] * life.honest_days + scouting, 1 - life.honest_days):
            for suits, duels in player.items():
                daily = random.choice(duels)
                if not (life.picks and daily.master_won):
                    days.append(day)
                    evidence.append(DailyEvidence(suits, evidence_of(daily, ladder[suits])))
                if life.climbs:
                    ladder[suits].append(random.choice(blind[suits]))
        totals = zip(days, form_of(evidence).by_game[1:], strict=True)
        yield next((day for day, total in totals if total >= Thresholds().form), None)


def print_lives(lives: dict[str, Life], deals: Deals, count: int, random: Random) -> None:
    columns = ["Player", "Fired"]
    if any(life.scout for life in lives.values()):
        columns += ["95% of resampled pools", "Median day"]
    print(f"| {' | '.join(columns)} |\n" + "| --- " * len(columns) + "|")
    for name, life in lives.items():
        fired = [day for day in careers(life, deals, count, random) if day is not None]
        cells = [name, rate(len(fired), count)]
        if life.scout and fired:
            cells += [
                over_pools(life, deals, count // 10, random),
                str(statistics.median_high(fired)),
            ]
        print(f"| {' | '.join(cells)} |", flush=True)


def over_pools(life: Life, deals: Deals, count: int, random: Random) -> str:
    shares = []
    for _ in range(BATCHES):
        drawn = {suits: random.choices(each, k=len(each)) for suits, each in deals.items()}
        batch = careers(life, drawn, count, random)
        shares.append(statistics.fmean(day is not None for day in batch))
    low, *_, high = statistics.quantiles(shares, n=40, method="inclusive")
    return f"{low:.0%} to {high:.0%}"


def print_duels(deals: Deals) -> None:
    print(
        "| Beats Master, where it lost / won | 1 suit | 2 suits | 4 suits |\n" + "| --- " * 4 + "|"
    )
    for player in (*map(akin, Level), WEAK_SCOUT, SCOUT):
        cells = []
        for duels in duels_of(player, deals).values():
            sorts = ([d.beat_master for d in duels if d.master_won == won] for won in (False, True))
            cells.append(" / ".join(f"{sum(beat)} of {len(beat)}" for beat in sorts))
        print(f"| {player} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the games played")
    parser.add_argument("--deals", type=int, default=300, help="for each suit count")
    parser.add_argument("--careers", type=int, default=1000)
    args = parser.parse_args()

    deals, random = pool(args.folder, TRIAL, args.deals), Random("form")
    print("Simulated players\n")
    print_duels(deals)
    print(f"\nThe best-of-30 scout, within {DAYS_ALLOWED} days\n")
    print_lives(SCOUTS, deals, args.careers, random)
    print(f"\nBlind players, within {YEAR} days\n")
    print_lives(BLIND, deals, args.careers, random)


if __name__ == "__main__":
    main()
