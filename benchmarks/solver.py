"""How fast the solver wins and how short its lines get: `python -m benchmarks.solver`."""

import argparse
import resource
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.options import games_parser
from benchmarks.report import print_header, print_row
from benchmarks.timing import timed
from games.engine import GameState, shuffle
from games.solver import Prospect, solve, warm_up


class Win(NamedTuple):
    actions: int
    seconds: float


def wins(args: argparse.Namespace, suits: int, deals: int, *, shorten: bool) -> Iterator[Win]:
    for n in tqdm(range(deals), desc=f"{suits} suits", leave=False, disable=None):
        state = GameState.start(args.rules, shuffle(f"solver-{n}", suits))
        result, seconds = timed(solve, state, args.seconds, shorten=shorten)
        if result.prospect is Prospect.WINNABLE:
            yield Win(len(result.line), seconds)


def main() -> None:
    parser = games_parser(__doc__, games=500)
    parser.add_argument("--lines", type=int, default=20, help="solved for the whole budget")
    parser.add_argument("--seconds", type=float, default=10, help="the budget for each deal")
    args = parser.parse_args()

    warm_up()
    print_header("Suits", "Won", "Median ms to a win", "Worst ms", "Median shortened line")
    for suits in args.suits:
        ms = [1000 * win.seconds for win in wins(args, suits, args.games, shorten=False)]
        lengths = [win.actions for win in wins(args, suits, args.lines, shorten=True)]
        times = (f"{median(ms):.1f}", f"{max(ms):.0f}") if ms else ("-", "-")
        print_row(suits, f"{len(ms)} of {args.games}", *times, median(lengths) if lengths else "-")
    peak_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nPeak memory: {peak_kib * 1024 / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
