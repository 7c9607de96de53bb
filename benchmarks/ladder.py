"""The house's ratings, and how well simulated players are rated: `python -m benchmarks.ladder`.

The ratings are fitted on one set of deals, and tested on another. A level always ties with itself,
so the harder test is a stand-in for each level, which weighs things a little differently.
"""

import argparse
import statistics
from itertools import accumulate
from pathlib import Path
from random import Random

from benchmarks.pool import FITTING, TRIAL, Results, akin, pool
from benchmarks.rates import rate
from games.coach.levels import Level
from games.engine import GameState, Rules, shuffle
from games.ladder.scale import FIRST_RATING, HOUSE_RATINGS, change_for, expected, levels_beaten
from games.results.outcomes import outcome_of
from games.simulation import honest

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


def rating_after(scores: list[float], suits: int) -> int:
    rating = FIRST_RATING
    for number, beaten in enumerate(scores, 1):
        rating += change_for(beaten, rating, number, suits)
    return rating


def print_accuracy(trials: dict[int, list[Results]], runs: int, random: Random) -> None:
    print(f"| Rated within {NEAR} after {GAMES} games | 1 suit | 2 suits | 4 suits |")
    print("| --- " * 4 + "|")
    for level in Level:
        for player in (level.value, akin(level)):
            cells = []
            for suits, deals in trials.items():
                scores = [beaten_by(player, deal) for deal in deals]
                ends = [rating_after(random.choices(scores, k=GAMES), suits) for _ in range(runs)]
                errors = [end - HOUSE_RATINGS[suits][level] for end in ends]
                near = sum(abs(error) <= NEAR for error in errors)
                cells.append(f"{rate(near, runs)}, off by {statistics.fmean(errors):+.0f}")
            print(f"| {player} | {' | '.join(cells)} |")


def print_stopping(trials: dict[int, list[Results]], random: Random) -> None:
    """A sloppy player, who wastes moves, stops before each action of a game on each deal."""
    stops = gains = 0
    for suits, deals in trials.items():
        for number, deal in enumerate(deals):
            opening = GameState.start(Rules.CLASSIC, shuffle(f"{TRIAL}-{suits}-{number}", suits))
            line = (step.action for step in honest.play_honestly(opening, honest.CASUAL, random))
            house = [deal[level] for level in Level]
            *stopped, played_out = (
                rating_after([levels_beaten(outcome_of(state), house)], suits)
                for state in accumulate(line, GameState.apply, initial=opening)
            )
            stops += len(stopped)
            gains += sum(rating > played_out for rating in stopped)
    print(f"Stopping early rated better than playing on at {gains} of {stops:,} positions.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the games played")
    parser.add_argument("--deals", type=int, default=300, help="for each suit count, and again")
    parser.add_argument("--runs", type=int, default=1000, help="drawn from those deals")
    args = parser.parse_args()

    print("Fitted, for HOUSE_RATINGS:")
    for suits, deals in pool(args.folder, FITTING, args.deals).items():
        print(f"  {suits}: {', '.join(f'{level} {n}' for level, n in fit(deals).items())}")
    print("\nSimulated players, on other deals\n")
    trials, random = pool(args.folder, TRIAL, args.deals), Random("ladder")
    print_accuracy(trials, args.runs, random)
    print()
    print_stopping(trials, random)


if __name__ == "__main__":
    main()
