"""How each level plays, and how honest the coach's chances are: `python -m benchmarks.coach`."""

from collections import defaultdict
from functools import partial
from statistics import mean
from typing import NamedTuple

from benchmarks.options import games_parser
from benchmarks.pool import in_parallel
from benchmarks.report import print_header, print_row, rate
from benchmarks.timing import timed
from games.coach.levels import BEST
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach
from games.engine import GameState, Rules, Status, shuffle


class Played(NamedTuple):
    won: bool
    seconds: float
    chances: list[float]  # at the start and after each new card, for `best`


def play(rules: Rules, suits: int, level: str, number: int) -> Played:
    coach, opening = Coach(suits, level), GameState.start(rules, shuffle(f"unseen-{number}", suits))
    plans, seconds = timed(list, coach.play(opening))
    chances = [coach.chance(plan) for plan, _ in plans] if level == BEST else []
    return Played(plans[-1][1].status is Status.WON, seconds, chances)


def print_levels(levels: dict[str, list[Played]]) -> None:
    print_header("Level", "Won", "Mean CPU s", "Worst CPU s")
    for level, games in levels.items():
        won, seconds = sum(game.won for game in games), [game.seconds for game in games]
        times = (f"{mean(seconds):.3f}", f"{max(seconds):.2f}")
        print_row(level.capitalize(), rate(won, len(games)), *times)


def print_chances(games: list[Played]) -> None:
    """A game counts once in a tenth, when it first gets there."""
    tenths = defaultdict(list)
    for game in games:
        firsts = {min(int(10 * each), 9): each for each in reversed(game.chances)}
        for tenth, chance in firsts.items():
            tenths[tenth].append((chance, game.won))
    print_header("Games", "Mean chance shown", "Won", "Gap, in points")
    for _, cases in sorted(tenths.items()):
        shown, won = mean(chance for chance, _ in cases), sum(won for _, won in cases)
        gap = 100 * (won / len(cases) - shown)
        print_row(len(cases), f"{shown:.1%}", rate(won, len(cases)), f"{gap:+.1f}")


def main() -> None:
    parser = games_parser(__doc__, games=2000)
    parser.add_argument("--levels", nargs="+", choices=LEVEL_PARAMS, default=LEVEL_PARAMS)
    args = parser.parse_args()
    for suits in args.suits:
        levels = {
            level: in_parallel(partial(play, args.rules, suits, level), range(args.games))
            for level in args.levels
        }
        print(f"\n{suits}-suit deals, {args.rules} rules")
        print_levels(levels)
        if BEST in levels:
            print_chances(levels[BEST])


if __name__ == "__main__":
    main()
