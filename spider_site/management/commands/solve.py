import math
from argparse import ArgumentTypeError
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.engine import GameState, Record
from spider_site.management.record_command import Line, RecordCommand

if TYPE_CHECKING:
    from games.solver import Progress

DEFAULT_SECONDS = 10
FIRST_WIN_SECONDS = 60
MAX_SECONDS = 86_400
BAR_FORMAT = "{percentage:3.0f}%|{bar}| {n:.1f} of {total:g} s, {desc}"


def read_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= MAX_SECONDS:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds from 0 to {MAX_SECONDS}.")
    return seconds


class Command(RecordCommand):
    help = (
        "Print the shortest winning line found from the final position of each record in FILE. "
        "Exits with 1 if a record was refused, and with 2 if FILE cannot be read."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seconds",
            type=read_seconds,
            default=DEFAULT_SECONDS,
            metavar="S",
            help=f"CPU seconds for each record (default: {DEFAULT_SECONDS}); "
            f"0 stops at the first win, and gives up after {FIRST_WIN_SECONDS}",
        )

    def report(self, record: Record, state: GameState, options: Mapping[str, Any]) -> Line:
        from games.solver import Prospect, solve, warm_up  # Help should not wait for numba.

        seconds = options["seconds"] or FIRST_WIN_SECONDS
        # `disable=None` draws the bar only if standard error is a terminal.
        with tqdm(
            total=seconds, desc="compiling", bar_format=BAR_FORMAT, leave=False, disable=None
        ) as bar:

            def show(progress: "Progress") -> None:
                best = "no win yet" if progress.best is None else f"won in {progress.best}"
                bar.set_description_str(best, refresh=False)
                bar.update(min(progress.seconds, seconds) - bar.n)

            warm_up()
            result = solve(state, seconds, shorten=options["seconds"] > 0, on_progress=show)
        return {
            "solved": result.prospect is Prospect.WINNABLE,
            "actions": " ".join(map(str, result.line)),
        }
