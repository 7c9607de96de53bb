from collections.abc import Iterable, Mapping
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.coach.levels import Level
from games.engine import GameState, Record, parse_action
from games.fairplay.signals import form
from games.fairplay.signals.career import career
from games.fairplay.signals.foresight import Evidence, weigh
from games.fairplay.signals.log import Log, Turn
from games.results.outcomes import outcome_of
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
        luck = (_foresight(game.record) for game in games)
        # `disable=None` draws the bar only if standard error is a terminal.
        duels = map(_duel, tqdm(games, unit="game", leave=False, disable=None))
        self.say(
            {
                "foresight": career((each.final, each.peak) for each in luck).peak,
                "form": form.form_of(
                    [form.DailyEvidence(d.suits, form.evidence_of(d)) for d in duels]
                ).peak,
            }
        )
        return True


def _foresight(record: Record) -> Evidence:
    return weigh(record.start(), map(parse_action, record.actions))


def _duel(game: Accepted) -> form.Duel:
    from games.coach.player import Coach  # Only a career should wait for numba.

    opening, suits = game.record.start(), game.record.suits
    _, masters = Coach(suits, Level.MASTER).finish(opening)
    duel = form.Duel.of(suits, outcome_of(game.end), outcome_of(masters))
    log = Log(opening, tuple(Turn(parse_action(action), 0) for action in game.record.actions))
    return duel._replace(beat_master=duel.beat_master and not form.explored(log))
