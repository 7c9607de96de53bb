"""Which puzzles and exercises there are for a player."""

import random

from django.db.models import F, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _

from games.challenges.dailies import today
from games.learning.errors import NoPuzzleReady
from games.learning.models import Attempt, Exercise, Learner, Puzzle
from games.learning.puzzles.rating import EASIER_BY, NEAREST
from games.play.errors import NotFound
from games.play.ids import is_id
from games.play.players import Player


def learner_of(player: Player) -> Learner:
    """An unsaved one, if they have done nothing yet."""
    return Learner.objects.of(player).first() or Learner()


def attempts_of(player: Player) -> QuerySet[Attempt]:
    return Attempt.objects.filter(learner__in=Learner.objects.of(player))


def puzzle_rating_of(learner: Learner) -> int | None:
    """None before their first attempt."""
    return learner.rating if learner.pk and learner.attempts.exists() else None


def puzzle_named(puzzle_id: str) -> Puzzle:
    if not (is_id(puzzle_id) and (puzzle := Puzzle.objects.filter(public_id=puzzle_id).first())):
        raise NotFound(_("There is no such puzzle."))
    return puzzle


def next_puzzle(player: Player, suits: int | None = None, goal: str | None = None) -> Puzzle:
    """One that they have not tried. Today's is left for last, so that it is not spoilt."""
    asked = {name: value for name, value in {"suits": suits, "goal": goal}.items() if value}
    untried = Puzzle.objects.filter(**asked).exclude(pk__in=attempts_of(player).values("puzzle"))
    in_order = untried.order_by(Abs(F("rating") - (learner_of(player).rating - EASIER_BY)), "pk")
    if not (nearest := list(in_order.exclude(daily_on=today())[:NEAREST] or in_order[:1])):
        raise NoPuzzleReady
    return random.choice(nearest)


def exercises_of(player: Player) -> QuerySet[Exercise]:
    return Exercise.objects.filter(game__in=player.games).select_related("game__deal")


def due_exercises(player: Player, theme: str | None = None) -> QuerySet[Exercise]:
    """Those that were missed come back first, and then the latest games'."""
    due = exercises_of(player).filter(due_at__lte=timezone.now())
    return (due.filter(theme=theme) if theme else due).order_by("-misses", "-game", "seq")


def exercise_at(player: Player, game_id: str, seq: int) -> Exercise:
    found = exercises_of(player).filter(game__public_id=game_id, seq=seq)
    if not (is_id(game_id) and (exercise := found.first())):
        raise NotFound(_("There is no such move to try again."))
    return exercise
