"""Turns a game's mistakes into exercises. Only the worker that searches imports this."""

from django.db import transaction
from django.utils import timezone

from games.coach.alternatives import alternatives
from games.engine import parse_action
from games.engine.visible import VisibleTable
from games.learning.models import Exercise
from games.learning.puzzles.goals import state_of
from games.play import vault
from games.play.models import Game
from games.play.vault import Role
from games.reviews.moments import ExplainedMoment, mistakes_in

# Of the chance of winning, for a move that coaching has not measured.
LEAST_COST = 0.04


def set_next_exercises() -> bool:
    return Exercise.queue.run_next(_set_exercises)


def _set_exercises(game_pk: int) -> None:
    owned = Game.objects.kept().filter(pk=game_pk).exclude(player=None, guest="")
    if not (game := owned.first()):
        return
    mistakes = {each.seq: each for each in mistakes_in(game, Role.WORKER)}
    answers = {seq: good for seq, each in mistakes.items() if (good := _answers(game, each))}
    with transaction.atomic():
        if owned.select_for_update().first():
            # Coaching looks harder than a grade, and may clear a move that the grade blamed.
            Exercise.objects.filter(game=game).exclude(seq__in=answers).delete()
            for seq, good in answers.items():
                found = {"theme": mistakes[seq].theme, "secret_answers": good}
                new = found | {"due_at": timezone.now()}
                Exercise.objects.update_or_create(
                    game=game, seq=seq, defaults=found, create_defaults=new
                )


def _answers(game: Game, mistake: ExplainedMoment) -> list[str]:
    """Empty for a harmless move: a grade names where a poor plan began, which may be one."""
    seen = vault.position_at(game, Role.WORKER, mistake.seq)
    better, played = parse_action(mistake.better.split()[0]), parse_action(mistake.played)
    legal = state_of(seen).legal_actions()
    good, cost = alternatives(VisibleTable.of(seen), game.deal.suits, legal, better, played)
    return list(map(str, good)) if mistake.cost or cost >= LEAST_COST else []
