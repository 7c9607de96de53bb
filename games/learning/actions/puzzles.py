"""Attempts at puzzles, and choosing each day's."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Abs
from django.utils import timezone

from games.challenges.dailies import today
from games.engine import Action
from games.learning.actions.learners import lock_learner
from games.learning.errors import NoPuzzleReady
from games.learning.models import Attempt, Puzzle
from games.learning.puzzles.goals import Goal, solves
from games.learning.puzzles.rating import NEW_PLAYER, rated
from games.play.players import Player


class AttemptResult(NamedTuple):
    solved: bool
    solution: str
    rating: int
    change: int


def is_solution(puzzle: Puzzle, line: Sequence[Action]) -> bool:
    """Raises a `Refusal` for a line that is no attempt at all."""
    return solves(puzzle.position, Goal(puzzle.goal), puzzle.moves, line)


@transaction.atomic
def attempt(player: Player, puzzle: Puzzle, line: Sequence[Action]) -> AttemptResult:
    """An empty line gives up. Only a player's first attempt is rated."""
    player.check_not_suspended()
    solved, learner, change = is_solution(puzzle, line), lock_learner(player), 0
    if not learner.attempts.filter(puzzle=puzzle).exists():
        player.spend_quota(1)
        puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=puzzle.pk)
        before = learner.glicko
        learner.rating, learner.deviation = rated(before, puzzle.glicko, solved)
        learner.save(update_fields=["rating", "deviation"])
        change, actions = learner.rating - before.value, " ".join(map(str, line))
        learner.attempts.create(
            puzzle=puzzle, actions=actions, solved=solved, change=change, at=timezone.now()
        )
        # Anyone can be any number of guests, and a program says nothing of what people find hard.
        if player.user and not player.user.bot:
            puzzle.rating, puzzle.deviation = rated(puzzle.glicko, before, not solved)
            puzzle.save(update_fields=["rating", "deviation"])
    return AttemptResult(solved, puzzle.solution, learner.rating, change)


def daily_puzzle() -> Puzzle:
    """The day's first reader chooses it. It is new and fairly easy, and the goals take turns."""
    day = today()
    todays = Puzzle.objects.filter(daily_on=day)
    if not todays.exists():
        longest_ago = F("daily_on").asc(nulls_first=True)
        is_tried = Exists(Attempt.objects.filter(puzzle=OuterRef("pk")))
        in_order = Puzzle.objects.order_by(
            longest_ago, is_tried, Abs(F("rating") - NEW_PLAYER.value), "pk"
        )
        goal = list(Goal)[day.toordinal() % len(Goal)]
        if chosen := in_order.filter(goal=goal.value).first() or in_order.first():
            with suppress(IntegrityError), transaction.atomic():
                Puzzle.objects.filter(pk=chosen.pk).update(daily_on=day)
    if not (puzzle := todays.first()):
        raise NoPuzzleReady
    return puzzle
