"""How often hints alone win, and what a hint costs: `python -m benchmarks.hints`."""

from statistics import median
from typing import NamedTuple

from benchmarks.options import games_parser
from benchmarks.report import print_header, print_row, rate
from benchmarks.timing import timed
from games.engine import GameState, Rules, Status, position, shuffle, suggest


class HintedGame(NamedTuple):
    won: bool
    hint_ms: list[float]


def follow_hints(rules: Rules, suits: int, seed: str) -> HintedGame:
    state = GameState.start(rules, shuffle(seed, suits))
    seen, hint_ms = set(), []
    while not state.is_over:
        if state.table in seen:
            raise SystemExit(f"Hints repeated a position: {rules}, {suits} suits, seed {seed}.")
        seen.add(state.table)
        action, seconds = timed(suggest, position(state))
        hint_ms.append(1000 * seconds)
        if action is None:
            break
        state = state.apply(action)
    return HintedGame(state.status is Status.WON, hint_ms)


def main() -> None:
    args = games_parser(__doc__, games=1000).parse_args()
    print_header("Suits", "Won", "Median ms", "Worst ms")
    for suits in args.suits:
        games = [follow_hints(args.rules, suits, f"unseen-{n}") for n in range(args.games)]
        wins, times = sum(game.won for game in games), [ms for game in games for ms in game.hint_ms]
        print_row(suits, rate(wins, len(games)), f"{median(times):.1f}", f"{max(times):.0f}")


if __name__ == "__main__":
    main()
