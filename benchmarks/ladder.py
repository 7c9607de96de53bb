"""The house's ratings, and how well simulated players are rated: `python -m benchmarks.ladder`.

The ratings are fitted on one set of deals, and tested on another. A level always ties with itself,
so the harder test is a stand-in for each level, which weighs things a little differently.
"""

import statistics
from random import Random

from benchmarks.options import pool_parser
from benchmarks.pool import FITTING, TRIAL, Results, akin, pool
from benchmarks.report import print_header, print_row, rate
from games.coach.levels import Level
from games.ladder.scale import HOUSE_RATINGS, expected, levels_beaten, rating_after

GAMES = 50
NEAR = 100
MASTERS_RATING = 2000


def beaten_by(player: str, deal: Results) -> float:
    return levels_beaten(deal[player], [deal[level] for level in Level])


def fit(deals: list[Results]) -> dict[Level, int]:
    """The ratings under which each level is expected to beat as many as it did."""
    scores = {level: statistics.fmean(beaten_by(level, deal) for deal in deals) for level in Level}
    ratings = dict.fromkeys(Level, 0.0)
    for _ in range(1000):
        for level in Level:
            due = sum(expected(ratings[level], other) for other in ratings.values())
            ratings[level] += 100 * (scores[level] - due)
    shift = MASTERS_RATING - ratings[Level.MASTER]
    return {level: int(round(rating + shift, -1)) for level, rating in ratings.items()}


def print_accuracy(trials: dict[int, list[Results]], runs: int, random: Random) -> None:
    print_header(f"Rated within {NEAR} after {GAMES} games", "1 suit", "2 suits", "4 suits")
    for level in Level:
        for player in (level.value, akin(level)):
            cells = []
            for suits, deals in trials.items():
                scores = [beaten_by(player, deal) for deal in deals]
                ends = [rating_after(random.choices(scores, k=GAMES), suits) for _ in range(runs)]
                near = sum(abs((end or 0) - HOUSE_RATINGS[suits][level]) <= NEAR for end in ends)
                cells.append(rate(near, runs))
            print_row(player, *cells)


def main() -> None:
    parser = pool_parser(__doc__, deals=300)
    parser.add_argument("--runs", type=int, default=1000, help="drawn from those deals")
    args = parser.parse_args()

    print_header("Suits, for HOUSE_RATINGS", *Level)
    for suits, deals in pool(args.folder, FITTING, args.deals).items():
        print_row(suits, *fit(deals).values())
    print("\nSimulated players, on other deals")
    print_accuracy(pool(args.folder, TRIAL, args.deals), args.runs, Random("ladder"))


if __name__ == "__main__":
    main()
