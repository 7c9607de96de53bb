"""Trying one's own mistakes again."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from games.engine import Action
from games.learning.models import Exercise
from games.learning.puzzles.goals import state_of
from games.play import vault
from games.play.models import GameQuerySet
from games.play.players import Player

RETURNS_AFTER = timedelta(days=3)


class ExerciseResult(NamedTuple):
    solved: bool
    solution: str
    due_at: datetime | None


def queue_exercises(game_pk: int, **kwargs: object) -> None:
    """Receives `mistakes_found`."""
    Exercise.queue.add(game_pk)


def answer(player: Player, exercise: Exercise, action: Action | None) -> ExerciseResult:
    """None gives up. Only the first answer counts, each time that the exercise is due."""
    player.check_not_suspended()
    answers = exercise.answers_for(player)
    if action:
        state_of(vault.position_at(exercise.game, player, exercise.seq)).apply(action)
    solved, now = str(action) in answers, timezone.now()
    row = Exercise.objects.filter(pk=exercise.pk)
    outcome = {"due_at": now + RETURNS_AFTER, "misses": F("misses") + 1}
    row.filter(due_at__lte=now).update(**({"due_at": None} if solved else outcome))
    return ExerciseResult(solved, answers[0], row.values_list("due_at", flat=True).first())


def forget_exercises(games: GameQuerySet) -> None:
    """Of an account that is being deleted, whose ranked games stay."""
    Exercise.objects.filter(game__in=games).delete()
