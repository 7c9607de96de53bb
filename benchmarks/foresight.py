"""How often foresight fires on simulated players: `python -m benchmarks.foresight CACHE`.

The cheats play the solver's lines, on seeds that were not used in fitting. Deals that it does not
win in time are left out, so counts vary a little. Empty CACHE when the solver changes.
"""

import argparse
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import trange

from benchmarks.report import print_header, print_row, rate
from games.engine import (
    SUIT_COUNTS,
    Action,
    Cards,
    Command,
    GameState,
    Move,
    Rules,
    parse_action,
    shuffle,
)
from games.engine.cards import run_length
from games.engine.rules import COLUMNS
from games.fairplay.signals.foresight import weigh
from games.fairplay.signals.thresholds import Thresholds
from games.solver import DEFAULT, Style, solve

FIRST_WIN_SECONDS = 2
SHORTENING_SECONDS = 0.3
BICYCLE_EVERY = 5  # deals
PEEKER_EVERY = 4  # honest games

BLIND = replace(DEFAULT, foresight=0)
# Never fitted on. It prizes empty columns, minds suits little, ignores waiting joins, and does
# not look at the next stock row.
HELD_OUT = Style(
    off_suit=0.6,
    inverted=1.5,
    king=1.8,
    grounded=0.3,
    empty=1.6,
    shallow=0,
    join=0,
    caution=0.5,
    alarm=0,
    urgency=0,
    foresight=0,
)


class Game(NamedTuple):
    opening: GameState
    actions: list[Action]


class Cheat(NamedTuple):
    search: str  # names its files in the cache
    style: Style
    shorten: bool
    peeks: bool = False  # first sees the whole stock by dealing and undoing


FITTED = {
    "First found": Cheat("first", DEFAULT, shorten=False),
    "Shortened": Cheat("short", DEFAULT, shorten=True),
    "First found, no look at the stock": Cheat("blind-first", BLIND, shorten=False),
    "Shortened, no look at the stock": Cheat("blind-short", BLIND, shorten=True),
    "Shortened, after peeking at the stock": Cheat("short", DEFAULT, shorten=True, peeks=True),
}
NOT_FITTED = {"Other scoring, first found": Cheat("other-first", HELD_OUT, shorten=False)}


def opening_of(series: str, n: int, suits: int) -> GameState:
    rules = Rules.BICYCLE if n % BICYCLE_EVERY == BICYCLE_EVERY - 1 else Rules.CLASSIC
    return GameState.start(rules, shuffle(f"{series}-{suits}-{n}", suits))


def cheat_games(
    cheat: Cheat, series: str, suits: int, args: argparse.Namespace, *, vary: bool = False
) -> Iterator[Game]:
    """Wins on the deals of a series. With `vary`, each has a style near the cheat's."""
    deals = args.shortened if cheat.shorten else args.first
    for n in trange(deals, desc=cheat.search, leave=False, disable=None):
        opening = opening_of(series, n, suits)
        path = args.cache / f"{series}-{cheat.search}-{suits}-{n}"
        if not path.exists():
            style = cheat.style.varied(Random(n)) if vary else cheat.style
            seconds = SHORTENING_SECONDS if cheat.shorten else FIRST_WIN_SECONDS
            line = solve(opening, seconds, shorten=cheat.shorten, style=style).line
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(" ".join(map(str, line)))
        if actions := [parse_action(word) for word in path.read_text().split()]:
            yield Game(opening, peek(opening) + actions if cheat.peeks else actions)


def peek(state: GameState) -> list[Action]:
    rows = math.ceil(len(state.table.stock) / COLUMNS)
    return [Command.DEAL] * rows + [Command.UNDO] * rows


def add_line_options(parser: argparse.ArgumentParser, *, first: int, shortened: int) -> None:
    parser.add_argument("cache", type=Path, help="a folder that keeps solver lines between runs")
    parser.add_argument("--first", type=int, default=first, help="first-found lines per cell")
    parser.add_argument("--shortened", type=int, default=shortened, help="shortened lines per cell")


def tidying_moves(piles: list[Cards], face_down: list[int]) -> list[Move]:
    """Best first. A run that lies where it fits moves only to join, so play never loops."""
    rated = []
    for source, pile in enumerate(piles):
        if not (size := run_length(pile)):
            continue
        head = pile[-size]
        resting = size < len(pile) and head.fits_on(pile[-size - 1])
        covers = size < len(pile) or face_down[source] > 0
        for target, other in enumerate(piles):
            if other and head.follows(other[-1]):
                rated.append((0, Move(source, size, target)))
            elif not resting and (head.fits_on(other[-1]) if other else covers):
                rated.append((1 if other else 2, Move(source, size, target)))
    return [move for _, move in sorted(rated, key=lambda pair: pair[0])]


def honest_game(n: int) -> Game:
    """A greedy bot. Some games peek by undo: at the whole stock, the next row, or under a run."""
    random, peeks = Random(n), n % PEEKER_EVERY == 0
    opening = state = opening_of("honest", n, SUIT_COUNTS[n % len(SUIT_COUNTS)])
    actions = peek(opening) if peeks and random.random() < 1 / 3 else []
    while not state.is_over:
        piles = [column.face_up for column in state.table.columns]
        moves = tidying_moves(piles, [len(column.face_down) for column in state.table.columns])
        choices: list[Action] = [*moves, Command.DEAL] if state.table.can_deal else [*moves]
        if not choices:
            break
        if peeks and random.random() < 1 / 4:
            actions += [random.choice(choices), Command.UNDO]
            if state.apply(actions[-2]).is_over:
                return Game(opening, actions[:-1])
        actions.append(choices[0])
        state = state.apply(choices[0])
    return Game(opening, actions)


def print_fired(name: str, games: Iterable[Game]) -> None:
    fired = [weigh(*game).peak >= Thresholds().foresight for game in games]
    print_row(name, f"{sum(fired)} of {len(fired):,}", rate(sum(fired), len(fired)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_line_options(parser, first=100, shortened=30)
    parser.add_argument("--honest", type=int, default=10_000, help="games by the honest bot")
    args = parser.parse_args()

    print_header("Player", "Fired", "Rate")
    for name, cheat in (FITTED | NOT_FITTED).items():
        by_suits = (cheat_games(cheat, "measure", suits, args) for suits in SUIT_COUNTS)
        print_fired(name, chain.from_iterable(by_suits))
    if args.honest:
        print_fired("Honest", map(honest_game, trange(args.honest, leave=False, disable=None)))


if __name__ == "__main__":
    main()
