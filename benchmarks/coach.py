"""How the house plays, and how honest Master's chances are: `python -m benchmarks.coach`."""

import argparse
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.rates import rate
from games.coach.levels import Level
from games.coach.player import LEVEL_PARAMS, Coach, warm_up
from games.engine import SUIT_COUNTS, GameState, Rules, Status, position, shuffle
from games.engine.visible import VisibleTable

# Not so many a game: lost games are shorter, so their positions would count for more.
ACTIONS_APART = 25


class Played(NamedTuple):
    won: bool
    rank: tuple[int, int, int]  # lower is better, as on a board
    moves: int
    seconds: float
    chances: list[float]  # Master's, at evenly spaced positions


def play(rules: Rules, suits: int, number: int) -> dict[Level, Played]:
    coach, opening = Coach(suits), GameState.start(rules, shuffle(f"unseen-{number}", suits))
    games = {}
    for level in Level:
        started = time.process_time()
        actions, end = coach.finish(opening, level)
        seconds, chances = time.process_time() - started, []
        if level is Level.MASTER:
            states = list(accumulate(actions[:-1], GameState.apply, initial=opening))
            for state in states[number % ACTIONS_APART :: ACTIONS_APART]:
                table = VisibleTable.of(position(state))
                chances.append(coach.chance(coach.plan(table, LEVEL_PARAMS[level])))
        rank = -len(end.table.runs), end.table.face_down, end.seq
        games[level] = Played(end.status is Status.WON, rank, end.seq, seconds, chances)
    return games


def print_levels(deals: list[dict[Level, Played]]) -> None:
    print(
        "| Level | Won | Median moves in a win | Mean CPU s | Beats the level below | Loses to it |"
    )
    print("| --- " * 6 + "|")
    for below, level in pairwise([None, *Level]):
        games = [deal[level] for deal in deals]
        wins = [game.moves for game in games if game.won]
        cells = [
            level.capitalize(),
            rate(len(wins), len(games)),
            f"{statistics.median(wins):.0f}" if wins else "",
            f"{statistics.mean(game.seconds for game in games):.3f}",
            *(
                rate(sum(deal[one].rank < deal[other].rank for deal in deals), len(deals))
                for one, other in ((level, below), (below, level))
                if one and other
            ),
        ]
        print(f"| {' | '.join(cells)} |")


def print_chances(games: list[Played]) -> None:
    """A game counts once in a tenth, when it first gets there."""
    tenths = defaultdict(list)
    for game in games:
        firsts = {min(int(10 * each), 9): each for each in reversed(game.chances)}
        for tenth, chance in firsts.items():
            tenths[tenth].append((chance, game.won))
    print("| Games | Mean chance shown | Master won | Gap, in points |\n" + "| --- " * 4 + "|")
    for _, cases in sorted(tenths.items()):
        shown, won = statistics.mean(chance for chance, _ in cases), sum(won for _, won in cases)
        gap = 100 * (won / len(cases) - shown)
        print(f"| {len(cases)} | {shown:.1%} | {rate(won, len(cases))} | {gap:+.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="deals for each suit count")
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--rules", type=Rules, choices=list(Rules), default=Rules.CLASSIC)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")

    warm_up()
    with ProcessPoolExecutor(2) as pool:
        for suits in args.suits:
            played = pool.map(partial(play, args.rules, suits), range(args.games))
            deals = list(tqdm(played, total=args.games, leave=False, disable=None))
            print(f"\n{suits}-suit deals, {args.rules} rules\n")
            print_levels(deals)
            print()
            print_chances([deal[Level.MASTER] for deal in deals])


if __name__ == "__main__":
    main()
