"""Every stored line of the solver's must win, and each of the house's must give its result."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from games.challenges.house import house_result
from games.challenges.models import Challenge, SpareDeal
from games.engine import GameState, Status, parse_action
from games.ladder.models import Bout
from games.play.models import Deal, Game
from spider_site.operations.verification.games import UNPLAYABLE


def check_lines() -> Iterator[str]:
    for challenge in (
        Challenge.objects.exclude(secret_solution="").select_related("deal").iterator()
    ):
        if not _wins(challenge.deal, challenge.secret_solution.split()):
            yield f"Challenge {challenge.pk}: the solver's line does not win"
    yield from _check_house(Challenge.objects.select_related("deal"))
    yield from _check_house(Bout.objects.select_related("entry__game__deal"))
    for spare in SpareDeal.objects.select_related("deal").iterator():
        if not _wins(spare.deal, spare.secret_solution.split()):
            yield f"Spare deal {spare.pk}: the solver's line does not win"
    for game in (
        Game.objects.kept().filter(review__line__gt="").select_related("review", "deal").iterator()
    ):
        review, log = game.review, game.secret_actions
        if not _wins(game.deal, [*log[: review.last_winnable], *review.line.split()]):
            yield f"Review {review.pk}: the solver's line does not win"


def _check_house(rows: QuerySet[Challenge] | QuerySet[Bout]) -> Iterator[str]:
    for row in rows.filter(house__isnull=False).iterator():
        for result in row.house_results:
            level = result["level"]
            end = _end(row.deal, (row.secret_house_lines or {}).get(level, "").split())
            if end is None or house_result(level, end) != result:
                yield f"{type(row).__name__} {row.pk}: {level}'s line does not give its result"


def _wins(deal: Deal, actions: Iterable[str]) -> bool:
    end = _end(deal, actions)
    return end is not None and end.status is Status.WON


def _end(deal: Deal, actions: Iterable[str]) -> GameState | None:
    try:
        state = deal.secret_record.start()
        for action in actions:
            state = state.apply(parse_action(action))
    except UNPLAYABLE:
        return None
    return state
