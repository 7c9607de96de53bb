"""The worker's side of grades, which every ended game gets unasked."""

from typing import Any

from django.db import transaction

from games.coach.grading import grade
from games.engine import parse_action, position
from games.play.models import Game
from games.play.vault import Role, hints_of, record_of
from games.reviews.events import mistakes_found
from games.reviews.models import Coaching, Grade
from games.reviews.moments import ExplainedMoment, explain, moments_of


def grade_awaited_game() -> bool:
    """One that has only just been played."""
    return Grade.queue.run_next(grade_game, backlog=False)


def grade_next_game() -> bool:
    return Grade.queue.run_next(grade_game)


def grade_game(game_pk: int) -> None:
    games = Game.objects.kept().filter(pk=game_pk)
    if game := games.filter(grade=None).first():
        record = record_of(game, Role.WORKER)
        seen, actions = map(position, record.states()), list(map(parse_action, record.actions))
        found = grade(seen, actions, record.suits, hinted_seqs(game))._asdict()
        found["secret_mistakes"] = _stored(explain(game, Role.WORKER, found.pop("mistakes")))
        with transaction.atomic():
            if games.select_for_update().first():
                Grade.objects.get_or_create(game=game, defaults=found)
    # Coaching has looked harder, so its moments take the place of those mistakes.
    for coaching in Coaching.objects.filter(game__in=games).exclude(chances=[]):
        mistakes = _stored(moments_of(coaching, Role.WORKER))
        Grade.objects.filter(game=game_pk).update(secret_mistakes=mistakes)
    mistakes_found.send(Grade, game_pk=game_pk)


def hinted_seqs(game: Game) -> list[int]:
    return list(hints_of(game, Role.WORKER).values_list("seq", flat=True))


def _stored(moments: list[ExplainedMoment]) -> list[dict[str, Any]]:
    return [{"seq": each.seq, "better": each.better, "theme": each.theme} for each in moments]
