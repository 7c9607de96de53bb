"""Whether accuracy puts the levels in order, and its cost: `python -m benchmarks.accuracy`.

Two levels are compared on different deals, as two players' games would be.
"""

from functools import partial
from itertools import accumulate, pairwise
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.options import games_parser
from benchmarks.pool import in_parallel
from benchmarks.report import print_header, print_row
from benchmarks.timing import timed
from games.coach.grading import grade
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach
from games.engine import GameState, Rules, position, shuffle

GAMES_COMPARED = 10
DRAWS = 10_000


class Graded(NamedTuple):
    accuracy: int
    luck: int
    seconds: float


def graded(suits: int, level: str, number: int) -> Graded:
    opening = GameState.start(Rules.CLASSIC, shuffle(f"accuracy-{level}-{number}", suits))
    actions, _ = Coach(suits, level).finish(opening)
    seen = map(position, accumulate(actions, GameState.apply, initial=opening))
    found, seconds = timed(grade, seen, actions, suits)
    return Graded(found.accuracy or 0, found.luck or 0, seconds)


def share_in_order(weaker: list[int], stronger: list[int]) -> float:
    draw = partial(Random(0).choices, k=GAMES_COMPARED)
    return fmean(sum(draw(weaker)) < sum(draw(stronger)) for _ in range(DRAWS))


def main() -> None:
    args = games_parser(__doc__, games=100, rules=False).parse_args()
    for suits in args.suits:
        games = {
            level: in_parallel(partial(graded, suits, level), range(args.games))
            for level in LEVEL_PARAMS
        }
        figures = {level: [game.accuracy for game in each] for level, each in games.items()}
        orders = ["-", *(f"{share_in_order(*pair):.0%}" for pair in pairwise(figures.values()))]
        print(f"\n{suits}-suit deals")
        print_header(
            "Level", "Accuracy", "Ten games beat the level below", "Luck", "CPU s", "Worst"
        )
        for (level, each), order in zip(games.items(), orders, strict=True):
            margin = 1.96 * stdev(figures[level]) / len(each) ** 0.5
            seconds = [game.seconds for game in each]
            print_row(
                level.capitalize(),
                f"{fmean(figures[level]):.1f} ± {margin:.1f}",
                order,
                f"{fmean(game.luck for game in each):.0f}",
                f"{fmean(seconds):.2f}",
                f"{max(seconds):.2f}",
            )


if __name__ == "__main__":
    main()
