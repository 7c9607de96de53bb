"""Asks the site's engines about each ended game. Only the worker that searches imports this."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.coach.advice import advisers
from games.coach.player import warm_up
from games.fairplay.actions.assessing import RETRY_AFTER
from games.fairplay.actions.cases import file_readings
from games.fairplay.careers import read_choices
from games.fairplay.models import Assessment, Signal
from games.fairplay.readings import log_of
from games.fairplay.signals.choices import count_choices
from games.play.vault import Role
from plumbing.resilience import carrying_on

_ALL = Q()


def examine_next(among: Q = _ALL) -> bool:
    """Read Engine play in the oldest game that awaits it. False if there is none."""
    waiting = Assessment.objects.to_examine()
    due = waiting.filter(among).select_related("entry__game__deal", "entry__player")
    assessment = due.order_by("pk").first()
    if assessment is None:
        return False
    entry, row = assessment.entry, waiting.filter(pk=assessment.pk)
    warm_up()  # A coach that cannot start is no fault of this game's.
    with carrying_on(assessment):
        choices = count_choices(log_of(entry.game, Role.WORKER), advisers(entry.game.deal.suits))
        reading = read_choices(entry, choices)
        with transaction.atomic():
            if entry.player:
                entry.player.lock()
            # Only one worker files it. If the account was deleted meanwhile, it is read again.
            if row.filter(entry__player=entry.player_id).update(choices=choices):
                file_readings(entry, {Signal.Kind.ENGINE_PLAY: reading})
        return True
    row.update(choices={"failed": True}, redo_at=timezone.now() + RETRY_AFTER)
    return True
