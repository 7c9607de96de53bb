"""Whose lessons and puzzles are whose, and how long a guest's are kept."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from games.learning.lessons import Lesson
from games.learning.models import Learner
from games.play.actions.deleting import GUEST_KEPT
from games.play.models import Game
from games.play.players import Player
from plumbing.pacing import delete_some


def lock_learner(player: Player) -> Learner:
    """Call within a transaction, for an account or a known guest."""
    if player.user:
        player.user.lock_and_reread()
    learner, _ = Learner.objects.update_or_create(
        player=player.user,
        guest="" if player.user else player.guest,
        defaults={"seen_at": timezone.now()},
    )
    return learner


@transaction.atomic
def finish_lesson(player: Player, lesson: Lesson) -> None:
    learner = lock_learner(player)
    if lesson.id not in learner.lessons:
        learner.lessons.append(lesson.id)
        learner.save(update_fields=["lessons"])


@transaction.atomic
def adopt_learner(guest: str, user: User) -> None:
    """An account that has a puzzle rating keeps it."""
    if not user.lock():
        return
    if not (theirs := Learner.objects.of(Player(guest=guest)).select_for_update().first()):
        return
    own = lock_learner(Player(user))
    own.lessons = list(dict.fromkeys([*own.lessons, *theirs.lessons]))
    if own.attempts.exists():
        new = theirs.attempts.exclude(puzzle__in=own.attempts.values("puzzle"))
        new.update(learner=own, change=0)
    else:
        own.rating, own.deviation = theirs.glicko
        theirs.attempts.update(learner=own)
    own.save()
    theirs.delete()


def forget_old_guests() -> bool:
    """Deletes one batch. True if there may be more."""
    since = timezone.now() - GUEST_KEPT
    playing = Game.objects.of_guests().filter(guest=OuterRef("guest"), last_action_at__gte=since)
    return delete_some(Learner.objects.filter(~Exists(playing), player=None, seen_at__lt=since))
