"""How fast the solver wins and how short its lines get: `python -m benchmarks.solver`."""

import argparse
import resource
import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

from tqdm import tqdm

from games.engine import SUIT_COUNTS, GameState, Rules, shuffle
from games.solver import Prospect, solve, warm_up


class Win(NamedTuple):
    actions: int
    seconds: float


def wins(args: argparse.Namespace, suits: int, deals: int, *, shorten: bool) -> Iterator[Win]:
    for n in tqdm(range(deals), desc=f"{suits} suits", leave=False, disable=None):
        state = GameState.start(args.rules, shuffle(f"solver-{n}", suits))
        started = time.thread_time()
        result = solve(state, args.seconds, shorten=shorten)
        if result.prospect is Prospect.WINNABLE:
            yield Win(len(result.line), time.thread_time() - started)


def median(values: list[float]) -> str:
    return f"{statistics.median(values):.1f}" if values else "-"


def table_row(args: argparse.Namespace, suits: int) -> str:
    first = [1000 * win.seconds for win in wins(args, suits, args.deals, shorten=False)]
    shortened = list(wins(args, suits, args.lines, shorten=True))
    cells = (
        str(suits),
        f"{len(first)} of {args.deals}",
        median(first),
        f"{max(first):.0f}" if first else "-",
        f"{median([win.actions for win in shortened])} ({len(shortened)} deals)",
        f"{max(win.seconds for win in shortened):.2f}" if shortened else "-",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500, help="solved to the first win")
    parser.add_argument("--lines", type=int, default=20, help="solved for the whole budget")
    parser.add_argument("--seconds", type=float, default=10, help="the budget for each deal")
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--rules", type=Rules, choices=list(Rules), default=Rules.CLASSIC)
    args = parser.parse_args()

    started = time.thread_time()
    warm_up()
    print(f"Ready after {time.thread_time() - started:.1f} s of CPU time.\n")
    print("| Suits | Won | Median ms to a win | Worst ms | Median line | Longest search, s |")
    print("| --- " * 6 + "|")
    for suits in args.suits:
        print(table_row(args, suits), flush=True)
    peak_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nPeak memory: {peak_kib * 1024 / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
