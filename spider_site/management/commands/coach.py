from collections.abc import Mapping
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.coach.levels import BEST, Level
from games.engine import Action, GameState, Record, Status
from spider_site.management.record_command import Line, RecordCommand

BAR_FORMAT = "{percentage:3.0f}%|{bar}| {n} of {total} unseen cards, {desc}"


class Command(RecordCommand):
    help = (
        "Print how the coach, which sees no hidden card, plays on from the final position of each "
        "record in FILE. Exits with 1 if a record was refused, and with 2 if FILE cannot be read."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--level",
            type=str.lower,
            choices=[*(level.value for level in Level), BEST],
            default=Level.MASTER.value,
            help="how well to play (default: %(default)s)",
        )

    def report(self, record: Record, state: GameState, options: Mapping[str, Any]) -> Line:
        from games.coach.player import Coach  # Help should not wait for numba.

        unseen = state.table.unseen
        actions: list[Action] = []
        # `disable=None` draws the bar only if standard error is a terminal.
        with tqdm(
            total=unseen, desc="compiling", bar_format=BAR_FORMAT, leave=False, disable=None
        ) as bar:
            for plan, reached in Coach(record.suits, options["level"]).play(state):
                actions += plan.actions
                state = reached
                bar.set_description_str(f"move {state.seq}", refresh=False)
                bar.update(unseen - state.table.unseen - bar.n)
        return {"won": state.status is Status.WON, "actions": " ".join(map(str, actions))}
