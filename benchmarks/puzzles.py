"""Whether puzzle ratings put simulated players in order: `python -m benchmarks.puzzles`.

Each puzzle's true difficulty is its first rating plus a large error. A player solves it with the
chance that Elo's formula gives. Puzzles are chosen, and both are rated, as on the site.
"""

from heapq import nsmallest
from itertools import pairwise
from random import Random

from benchmarks.report import print_header, print_row, rate
from games.learning.puzzles.rating import EASIER_BY, NEAREST, NEW_PLAYER, Rating, rated

STRENGTHS = (700, 1000, 1300, 1600)
PUZZLES, ATTEMPTS, TRIALS = 600, 30, 500
# The first ratings of mined puzzles have about this mean and spread.
MEAN, SPREAD, ERROR = 1120, 170, 150


def trial(random: Random) -> list[int]:
    """The ratings of one new site's players, weakest first."""
    pool = [Rating(round(random.gauss(MEAN, SPREAD)), 200) for _ in range(PUZZLES)]
    true = [random.gauss(puzzle.value, ERROR) for puzzle in pool]
    ratings = []
    for strength in STRENGTHS:
        own, untried = NEW_PLAYER, set(range(PUZZLES))
        for _ in range(ATTEMPTS):
            aim = own.value - EASIER_BY
            gaps = [(abs(pool[n].value - aim), n) for n in untried]
            _, n = random.choice(nsmallest(NEAREST, gaps))
            untried.remove(n)
            solved = random.random() < 1 / (1 + 10 ** ((true[n] - strength) / 400))
            own, pool[n] = rated(own, pool[n], solved), rated(pool[n], own, not solved)
        ratings.append(own.value)
    return ratings


def main() -> None:
    random = Random("puzzles")
    trials = [trial(random) for _ in range(TRIALS)]
    print_header(f"After {ATTEMPTS} puzzles", "In the right order")
    for (low, weak), (high, strong) in pairwise(enumerate(STRENGTHS)):
        print_row(f"{weak} and {strong}", rate(sum(t[low] < t[high] for t in trials), TRIALS))
    print_row("All four", rate(sum(each == sorted(each) for each in trials), TRIALS))


if __name__ == "__main__":
    main()
