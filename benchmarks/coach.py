"""How the house plays, and how honest Master's chances are: `python -m benchmarks.coach`."""

from collections import defaultdict
from functools import partial
from itertools import accumulate
from statistics import mean
from typing import NamedTuple

from benchmarks.options import games_parser
from benchmarks.pool import in_parallel
from benchmarks.report import print_header, print_row, rate
from benchmarks.timing import timed
from games.coach.levels import Level
from games.coach.player import LEVEL_PARAMS, Coach
from games.engine import GameState, Rules, Status, position, shuffle
from games.engine.visible import VisibleTable

# Not so many a game: lost games are shorter, so their positions would count for more.
ACTIONS_APART = 25


class Played(NamedTuple):
    won: bool
    seconds: float
    chances: list[float]  # Master's, at evenly spaced positions


def play(rules: Rules, suits: int, number: int) -> dict[Level, Played]:
    coach, opening = Coach(suits), GameState.start(rules, shuffle(f"unseen-{number}", suits))
    games = {}
    for level in Level:
        (actions, end), seconds = timed(coach.finish, opening, level)
        chances = []
        if level is Level.MASTER:
            states = list(accumulate(actions[:-1], GameState.apply, initial=opening))
            for state in states[number % ACTIONS_APART :: ACTIONS_APART]:
                table = VisibleTable.of(position(state))
                chances.append(coach.chance(coach.plan(table, LEVEL_PARAMS[level])))
        games[level] = Played(end.status is Status.WON, seconds, chances)
    return games


def print_levels(deals: list[dict[Level, Played]]) -> None:
    print_header("Level", "Won", "Mean CPU s")
    for level in Level:
        games = [deal[level] for deal in deals]
        wins, seconds = sum(game.won for game in games), mean(game.seconds for game in games)
        print_row(level.capitalize(), rate(wins, len(games)), f"{seconds:.3f}")


def print_chances(games: list[Played]) -> None:
    """A game counts once in a tenth, when it first gets there."""
    tenths = defaultdict(list)
    for game in games:
        firsts = {min(int(10 * each), 9): each for each in reversed(game.chances)}
        for tenth, chance in firsts.items():
            tenths[tenth].append((chance, game.won))
    print_header("Games", "Mean chance shown", "Master won", "Gap, in points")
    for _, cases in sorted(tenths.items()):
        shown, won = mean(chance for chance, _ in cases), sum(won for _, won in cases)
        gap = 100 * (won / len(cases) - shown)
        print_row(len(cases), f"{shown:.1%}", rate(won, len(cases)), f"{gap:+.1f}")


def main() -> None:
    args = games_parser(__doc__, games=2000).parse_args()
    for suits in args.suits:
        deals = in_parallel(partial(play, args.rules, suits), range(args.games))
        print(f"\n{suits}-suit deals, {args.rules} rules")
        print_levels(deals)
        print_chances([deal[Level.MASTER] for deal in deals])


if __name__ == "__main__":
    main()
