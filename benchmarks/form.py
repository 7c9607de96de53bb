"""How soon Form fires on simulated scouts, and how rarely on others: `python -m benchmarks.form`.

A career is drawn from a pool of played deals. The pool's own luck is the larger part of any
margin, so the scouts' rates are also measured on resamplings of it.
"""

import statistics
from collections.abc import Callable
from functools import partial
from heapq import nlargest
from random import Random
from typing import NamedTuple, TypedDict

from benchmarks.options import pool_parser
from benchmarks.pool import in_parallel, kept
from benchmarks.report import print_header, print_row, rate
from games.coach.levels import Level
from games.coach.params import LEVEL_PARAMS, SearchParams
from games.coach.player import Coach
from games.engine import GameState
from games.fairplay.signals.form import COMPARED, DailyLuck, deal_luck, form_of
from games.fairplay.signals.luck import draws_for, luck_of
from games.fairplay.signals.thresholds import Thresholds
from games.results.outcomes import merit, outcome_of
from games.simulation import engines
from games.simulation.cheats import Line, best_of
from games.solver import solve

DAYS_ALLOWED, HONEST_DAYS, YEAR = 21, 60, 365
FEW_TRIES = 5
BATCHES = 40
SOLVER, PAR_SECONDS = "solver", 0.1
# None of them is among those that the weights were fitted to.
BOTS = {
    "weak": SearchParams(budget=60),
    "middling": LEVEL_PARAMS[Level.EXPERT],
    "strong": LEVEL_PARAMS[Level.MASTER]._replace(budget=5000),
}


class Played(TypedDict):
    luck: float
    merit: int
    won: bool


Deal = dict[str, Played]  # by player
Deals = dict[int, list[Deal]]  # by suit count
HONEST = [f"like {level}{undos}" for level in Level for undos in ("", ", with undos")]


class Life(NamedTuple):
    """Three dailies a day: first as one player of the pool, and then perhaps as a scout."""

    honest: str
    honest_days: int
    scout: str = ""
    share: float = 1  # of the later dailies that are scouted
    choice: str = "all"


def play(opening: GameState, suits: int, random: Random) -> Deal:
    lines: dict[str, Line] = {level: Coach(suits, level).finish(opening)[0] for level in COMPARED}
    lines[SOLVER] = solve(opening, PAR_SECONDS).line
    for level in Level:
        adviser = engines.similar_to(LEVEL_PARAMS[level], suits, random)
        lines[f"like {level}"] = engines.following(opening, adviser, random)
        lines[f"like {level}, with undos"] = engines.exploring(opening, adviser, random)
    for name, bot in BOTS.items():
        tries = list(engines.blind_games(opening, suits, random, bot))
        lines[name], lines[f"{name}, few"] = (
            best_of(opening, t) for t in (tries, tries[:FEW_TRIES])
        )
    outcomes = {name: outcome_of(opening.apply_all(line)) for name, line in lines.items()}
    return {
        name: {
            "luck": luck_of(opening, lines[name], draws_for(opening)),
            "merit": merit(outcome),
            "won": outcome["won"],
        }
        for name, outcome in outcomes.items()
    }


def where_others_did_best(deals: list[Deal], player: str) -> list[Deal]:
    """A third of them, as a leaderboard of the other honest players would tell."""
    others = [name for name in (*HONEST, *COMPARED) if name != player]
    in_order = sorted(deals, key=lambda deal: -sum(deal[name]["merit"] for name in others))
    return in_order[: len(deals) // 3]


CHOICES: dict[str, Callable[[list[Deal], str], list[Deal]]] = {
    "all": lambda deals, _: deals,
    "those that Master won": lambda deals, _: [d for d in deals if d[Level.MASTER]["won"]],
    "the third where others did best": where_others_did_best,
    "the third with the lowest par": lambda deals, _: nlargest(
        len(deals) // 3, deals, lambda deal: deal[SOLVER]["merit"]
    ),
}


def careers(deals: Deals, count: int, life: Life) -> int:
    """In how many of them Form fired."""
    random, fired = Random(str(life)), 0
    offered = [_dailies(played, life) for played in deals.values()]
    for _ in range(count):
        dailies = []
        for day in range(life.honest_days + DAYS_ALLOWED * bool(life.scout)):
            for daily in filter(None, map(random.choice, offered)):
                dailies.append(daily[day >= life.honest_days and random.random() < life.share])
        fired += form_of(dailies).peak >= Thresholds().form
    return fired


def _dailies(played: list[Deal], life: Life) -> list[list[DailyLuck] | None]:
    """Each as played honestly and as scouted, or None if it is passed over."""
    chosen: list[list[DailyLuck] | None] = [
        [
            DailyLuck(deal[name]["luck"], deal_luck(deal[level]["luck"] for level in COMPARED))
            for name in (life.honest, life.scout or life.honest)
        ]
        for deal in CHOICES[life.choice](played, life.honest)
    ]
    return chosen + [None] * (len(played) - len(chosen))


def scouts_rate(deals: Deals, count: int, life: Life) -> str:
    random, size, shares = Random(str(life)), count // 20, []
    for _ in range(BATCHES):
        drawn = {suits: random.choices(each, k=len(each)) for suits, each in deals.items()}
        shares.append(careers(drawn, size, life) / size)
    low, *_, high = statistics.quantiles(shares, n=40, method="inclusive")
    return f"{careers(deals, count, life) / count:.1%} ({low:.0%} to {high:.0%})"


def main() -> None:
    parser = pool_parser(__doc__, deals=200)
    parser.add_argument("--careers", type=int, default=1000)
    args = parser.parse_args()
    deals, expert = kept(args.folder, "form", args.deals, play), "like expert"

    print_header(f"Fired within {DAYS_ALLOWED} days (95% of resamplings)", *BOTS)
    for name, life in {
        "Best of 30": Life(expert, 0),
        f"The same, after {HONEST_DAYS} honest days": Life(expert, HONEST_DAYS),
        f"Best of {FEW_TRIES}": Life(expert, 0, ", few"),
        "Best of 30, in one daily of three": Life(expert, 0, share=1 / 3),
    }.items():
        lives = [life._replace(scout=bot + life.scout) for bot in BOTS]
        print_row(name, *in_parallel(partial(scouts_rate, deals, args.careers), lives))
    print_header(f"Fired within {YEAR} days, for one who plays", *CHOICES)
    for name in HONEST:
        lives = [Life(name, YEAR, choice=choice) for choice in CHOICES]
        counts = in_parallel(partial(careers, deals, args.careers), lives)
        print_row(name, *(rate(fired, args.careers) for fired in counts))


if __name__ == "__main__":
    main()
