"""The command-line options that several benchmarks take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from games.engine import SUIT_COUNTS, Rules


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ArgumentTypeError("must be at least 1")
    return number


def games_parser(description: str | None, games: int, *, rules: bool = True) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--games", type=positive, default=games, help="for each suit count")
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    if rules:
        parser.add_argument("--rules", type=Rules, choices=list(Rules), default=Rules.CLASSIC)
    return parser


def pool_parser(description: str | None, deals: int) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="keeps the games played")
    parser.add_argument("--deals", type=positive, default=deals, help="for each suit count")
    return parser
