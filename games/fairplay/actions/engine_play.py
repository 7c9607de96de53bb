"""Asks the site's engines about each ended game. Only the worker that searches imports this."""

from collections.abc import Sequence

from django.db import transaction

from games.coach.advice import Adviser, advisers
from games.engine import Action, Position
from games.fairplay.actions.cases import file_readings, lock_result
from games.fairplay.careers import read_choices
from games.fairplay.jobs import ENGINE_PLAY
from games.fairplay.models import Assessment, Signal
from games.fairplay.readings import log_of
from games.fairplay.signals.choices import count_choices
from games.play.vault import Role
from games.results.models import Result
from plumbing.jobs.priorities import give_way


def check_next_for_engine_play() -> bool:
    return ENGINE_PLAY.run_next(check_engine_play)


def check_engine_play(result_pk: int) -> None:
    unread = Assessment.objects.filter(pk=result_pk, choices__isnull=True)
    result = Result.objects.filter(assessment__in=unread).select_related("game__deal").first()
    if result is None:
        return
    with transaction.atomic():
        if not ((current := lock_result(result)) and current.eligible):
            unread.update(incomplete=True)
            return
    engines = {name: _giving_way(each) for name, each in advisers(result.game.deal.suits).items()}
    choices, advice = count_choices(log_of(result.game, Role.WORKER), engines)
    reading = read_choices(result, choices)
    with transaction.atomic():
        if (current := lock_result(result)) and unread.update(
            choices=choices, secret_advice=advice
        ):
            file_readings(current, {Signal.Kind.ENGINE_PLAY: reading})


def _giving_way(adviser: Adviser) -> Adviser:
    def advise(seen: Position) -> Sequence[Action]:
        give_way()
        return adviser(seen)

    return advise
