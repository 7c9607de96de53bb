"""How often hints alone win, and what a hint costs: `python -m benchmarks.hints`."""

import argparse
import statistics
import time
from typing import NamedTuple

from games.engine import SUIT_COUNTS, GameState, Rules, Status, position, shuffle, suggest


class HintedGame(NamedTuple):
    won: bool
    actions: int
    hint_ms: list[float]


def follow_hints(rules: Rules, suits: int, seed: str) -> HintedGame:
    state = GameState.start(rules, shuffle(seed, suits))
    seen, hint_ms = set(), []
    while not state.is_over:
        if state.table in seen:
            raise SystemExit(f"Hints repeated a position: {rules}, {suits} suits, seed {seed}.")
        seen.add(state.table)
        view = position(state)
        started = time.process_time()
        action = suggest(view)
        hint_ms.append(1000 * (time.process_time() - started))
        if action is None:
            break
        state = state.apply(action)
    return HintedGame(state.status is Status.WON, state.seq, hint_ms)


def table_row(rules: Rules, suits: int, games: list[HintedGame]) -> str:
    wins = [game.actions for game in games if game.won]
    times = [ms for game in games for ms in game.hint_ms]
    rate = len(wins) / len(games)
    margin = 1.96 * (rate * (1 - rate) / len(games)) ** 0.5
    cells = (
        f"`{rules}`",
        str(suits),
        f"{len(wins)} of {len(games)} ({rate:.1%} ± {100 * margin:.1f})",
        f"{statistics.median(wins):.0f}" if wins else "-",
        f"{statistics.median(times):.1f}",
        f"{statistics.quantiles(times, n=100)[-1]:.0f}",
        f"{max(times):.0f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="deals for each suit count")
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--rules", type=Rules, choices=list(Rules), default=Rules.CLASSIC)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")

    print("| Rules | Suits | Won | Median actions in a win | Median ms | 99th percentile | Worst |")
    print("| --- " * 7 + "|")
    for suits in args.suits:
        games = [follow_hints(args.rules, suits, f"unseen-{n}") for n in range(args.games)]
        print(table_row(args.rules, suits, games), flush=True)


if __name__ == "__main__":
    main()
