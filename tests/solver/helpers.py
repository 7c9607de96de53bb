from functools import reduce

from games.engine import GameState, Rules, Status, shuffle
from games.engine.cards import parse_cards
from games.engine.column import Column
from games.engine.rules import COLUMNS, RUNS_TO_WIN
from games.engine.table import Table

AMPLE = 60  # seconds, for searches that end by themselves


def opening(seed, suits, rules=Rules.CLASSIC):
    return GameState.start(rules, shuffle(seed, suits))


def drawn(*columns, stock=""):
    """A late position. In a column, the cards before a `|` are face down."""
    piles = [text.rpartition("|") for text in [*columns, *[""] * COLUMNS][:COLUMNS]]
    built = tuple(Column(parse_cards(down), parse_cards(up)) for down, _, up in piles)
    cards = sum(map(len, built)) + len(stock.split())
    return GameState(Table(built, parse_cards(stock), ("S",) * (RUNS_TO_WIN - cards // 13)))


def play(state, line):
    return reduce(GameState.apply, line, state)


def wins(state, line):
    return play(state, line).status is Status.WON


def wander(state, random, steps):
    """The states of random play, which ends early if nothing is legal."""
    for _ in range(steps):
        if not (actions := state.legal_actions()):
            return
        state = state.apply(random.choice(actions))
        yield state
