"""Puzzles against their proofs, and puzzle ratings against the attempts."""

from collections.abc import Iterator

from django.db.models import F, Sum

from games.engine import SpiderError, parse_action
from games.engine.visible import VisibleTable
from games.learning.actions.puzzles import is_solution
from games.learning.models import Attempt, Exercise, Learner, Puzzle
from games.learning.puzzles.goals import Goal, state_of
from games.learning.puzzles.proof import prove
from games.learning.puzzles.rating import NEW_PLAYER
from games.play import vault
from games.play.models import Game
from games.play.vault import Role


def check_puzzles() -> Iterator[str]:
    for puzzle in Puzzle.objects.iterator():
        piles = VisibleTable.of(puzzle.position).piles
        if not _solves(puzzle, puzzle.solution) or prove(
            piles, Goal(puzzle.goal), puzzle.moves - 1
        ):
            yield f"Puzzle {puzzle.pk}: its solution is not a shortest way to its goal"
    for attempt in Attempt.objects.select_related("puzzle").iterator():
        if _solves(attempt.puzzle, attempt.actions) is not attempt.solved:
            yield f"Attempt {attempt.pk}: solved differs from the replay"
    due = Learner.objects.annotate(due=NEW_PLAYER.value + Sum("attempts__change", default=0))
    for learner in due.exclude(rating=F("due")):
        yield f"Learner {learner.pk}: their rating differs from their attempts"


def check_exercises() -> Iterator[str]:
    kept = Exercise.objects.filter(game__in=Game.objects.kept()).select_related("game__deal")
    for exercise in kept.iterator():
        seen = vault.position_at(exercise.game, Role.WORKER, exercise.seq)
        legal = set(map(str, state_of(seen).legal_actions()))
        if not exercise.secret_answers or not legal.issuperset(exercise.secret_answers):
            yield f"Exercise {exercise.pk}: its answers are not moves of its position"


def _solves(puzzle: Puzzle, actions: str) -> bool | None:
    """None for a line that is refused."""
    try:
        return is_solution(puzzle, list(map(parse_action, actions.split())))
    except SpiderError:
        return None
