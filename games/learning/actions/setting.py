"""Turns a game's mistakes into exercises. Only the worker that searches imports this."""

from django.db import transaction
from django.utils import timezone

from games.coach.alternatives import good_actions
from games.engine import parse_action
from games.engine.visible import VisibleTable
from games.learning.models import Exercise
from games.learning.puzzles.goals import state_of
from games.play import vault
from games.play.models import Game
from games.play.vault import Role
from games.reviews.moments import ExplainedMoment, mistakes_in


def set_next_exercises() -> bool:
    return Exercise.queue.run_next(_set_exercises)


def _set_exercises(game_pk: int) -> None:
    owned = Game.objects.kept().filter(pk=game_pk).exclude(player=None, guest="")
    if not (game := owned.first()):
        return
    mistakes = {each.seq: each for each in mistakes_in(game, Role.WORKER)}
    answers = {seq: _answers(game, mistake) for seq, mistake in mistakes.items()}
    with transaction.atomic():
        if owned.select_for_update().first():
            # Coaching looks harder than a grade, and may clear a move that the grade blamed.
            Exercise.objects.filter(game=game).exclude(seq__in=mistakes).delete()
            for seq, mistake in mistakes.items():
                found = {"theme": mistake.theme, "secret_answers": answers[seq]}
                new = found | {"due_at": timezone.now()}
                Exercise.objects.update_or_create(
                    game=game, seq=seq, defaults=found, create_defaults=new
                )


def _answers(game: Game, mistake: ExplainedMoment) -> list[str]:
    seen = vault.position_at(game, Role.WORKER, mistake.seq)
    better, played = parse_action(mistake.better.split()[0]), parse_action(mistake.played)
    legal = state_of(seen).legal_actions()
    good = good_actions(VisibleTable.of(seen), game.deal.suits, legal, better, played)
    return list(map(str, good))
