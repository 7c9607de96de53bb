from collections.abc import Iterable, Mapping
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.engine import GameState, Record, parse_action
from games.fairplay.signals.career import career
from games.fairplay.signals.foresight import Evidence, weigh
from games.fairplay.signals.form import DailyLuck, form_of
from spider_site.management.record_command import Accepted, Line, RecordCommand


class Command(RecordCommand):
    help = (
        "Print log10 of the peak evidence that the player of each record in FILE knew hidden "
        "cards: an honest game reaches 3 at most once in 1,000. "
        "Exits with 1 if a record was refused, and with 2 if FILE cannot be read."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--career",
            action="store_true",
            help="print one line, of foresight and form, for the records as one player's dailies "
            "in date order",
        )

    def report(self, record: Record, state: GameState, options: Mapping[str, Any]) -> Line:
        return {"foresight": _foresight(record).peak}

    def print_lines(self, outcomes: Iterable[Accepted | Line], options: Mapping[str, Any]) -> bool:
        if not options["career"]:
            return super().print_lines(outcomes, options)
        read = list(outcomes)
        # Figures for a career with games left out would have no bound.
        if refusals := [outcome for outcome in read if not isinstance(outcome, Accepted)]:
            return super().print_lines(refusals, options)
        games = [outcome for outcome in read if isinstance(outcome, Accepted)]
        foresight = (_foresight(game.record) for game in games)
        # `disable=None` draws the bar only if standard error is a terminal.
        shown = tqdm(games, unit="game", leave=False, disable=None)
        self.say(
            {
                "foresight": career((each.final, each.peak) for each in foresight).peak,
                "form": form_of([_luck(game.record) for game in shown]).peak,
            }
        )
        return True


def _foresight(record: Record) -> Evidence:
    return weigh(record.start(), map(parse_action, record.actions))


def _luck(record: Record) -> DailyLuck:
    # Only a career should wait for numba.
    from games.fairplay.signals.luck import draws_for, luck_of, luck_of_deal

    opening, actions = record.start(), list(map(parse_action, record.actions))
    rng = draws_for(opening)
    return DailyLuck(luck_of(opening, actions, rng), luck_of_deal(opening, rng))
