"""Measures the luck of each game in a settled daily. Only the worker that searches imports this."""

from django.conf import settings
from django.db import transaction

from games.challenges.models import Challenge
from games.fairplay.actions.cases import file_readings, lock_result
from games.fairplay.careers import total_form
from games.fairplay.jobs import FORM
from games.fairplay.models import Assessment, Signal
from games.fairplay.readings import log_of
from games.fairplay.signals.form import DailyLuck
from games.fairplay.signals.luck import draws_for, luck_of, luck_of_deal
from games.play import vault
from games.play.vault import Role
from games.results.models import Result
from plumbing.jobs.priorities import give_way
from plumbing.jobs.queues import RetryJob
from plumbing.resilience import logging_failure


def read_next_form() -> bool:
    return FORM.run_next(_read_daily)


def _read_daily(daily_pk: int) -> None:
    unread = Result.objects.filter(entry__challenge=daily_pk, assessment__luck=None, bot=False)
    unread = unread.exclude(player=None).exclude(assessment=None)
    if not (result_pks := list(unread.order_by("pk").values_list("pk", flat=True))):
        return
    opening = vault.deal_of(Challenge.objects.get(pk=daily_pk).deal, Role.WORKER).start()
    deal_luck = luck_of_deal(opening, draws_for(opening, settings.SECRET_KEY))
    for result_pk in result_pks:
        give_way()
        for result in unread.filter(pk=result_pk).select_related("game__deal", "entry__challenge"):
            with logging_failure(result):
                _read_game(result, deal_luck)
    if unread.exists():
        raise RetryJob


def _read_game(result: Result, deal_luck: float) -> None:
    log = log_of(result.game, Role.WORKER)
    actions = [turn.action for turn in log.turns]
    luck = luck_of(log.opening, actions, draws_for(log.opening, settings.SECRET_KEY))
    # Before the lock is taken, since it reads the whole career.
    reading = total_form(result, DailyLuck(luck, deal_luck))
    with transaction.atomic():
        if current := lock_result(result):
            Assessment.objects.filter(pk=result.pk).update(luck=luck, deal_luck=deal_luck)
            file_readings(current, {Signal.Kind.FORM: reading} if reading else {})
