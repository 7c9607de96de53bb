"""The worker's side of accuracy, which every ended game gets unasked."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from games.coach.accuracy import mark
from games.engine import Action, Position, parse_action, position
from games.engine.undos import unwind_undos
from games.engine.visible import VisibleTable
from games.play.models import Game
from games.play.vault import Role, hints_of, record_of
from games.reviews.models import Accuracy, Coaching
from games.reviews.moments import blamed_plans
from games.reviews.reasons import compare, up_to_a_new_card


def mark_awaited_game() -> bool:
    """One that has only just been played."""
    return Accuracy.queue.run_next(mark_game, backlog=False)


def mark_next_game() -> bool:
    return Accuracy.queue.run_next(mark_game)


def mark_game(game_pk: int) -> None:
    """Coaching has looked harder, so its moments take the place of the quick look's mistakes."""
    games = Game.objects.kept().filter(pk=game_pk)
    if not (game := games.first()):
        return
    record = record_of(game, Role.WORKER)
    seen, actions = list(map(position, record.states())), list(map(parse_action, record.actions))
    marks = mark(seen, actions, record.suits, hinted_seqs(game))._asdict()
    plans = marks.pop("mistakes")
    with transaction.atomic():
        if not games.select_for_update().first():
            return
        if coaching := Coaching.objects.filter(game=game).exclude(chances=[]).first():
            plans = blamed_plans(coaching, Role.WORKER)
        marks["secret_mistakes"] = _with_themes(plans, seen, actions)
        Accuracy.objects.update_or_create(game=game, defaults=marks)


def hinted_seqs(game: Game) -> list[int]:
    return list(hints_of(game, Role.WORKER).values_list("seq", flat=True))


def _with_themes(
    plans: Mapping[int, Sequence[Action]], seen: Sequence[Position], actions: Sequence[Action]
) -> list[dict[str, Any]]:
    kept, mistakes = unwind_undos(actions).kept, []
    for seq, better in plans.items():
        start = VisibleTable.of(seen[seq])
        line = up_to_a_new_card(start, [actions[n] for n in kept if n >= seq])
        theme = compare(start, better, line).theme
        mistakes.append({"seq": seq, "better": " ".join(map(str, better)), "theme": theme.value})
    return mistakes
