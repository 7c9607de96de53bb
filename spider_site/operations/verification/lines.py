"""Every line of the solver's that is stored must win."""

from collections.abc import Iterable, Iterator

from games.challenges.models import Challenge, SpareDeal
from games.engine import Status, parse_action
from games.play.models import Deal, Game
from spider_site.operations.verification.games import UNPLAYABLE


def check_lines() -> Iterator[str]:
    for challenge in (
        Challenge.objects.exclude(secret_solution="").select_related("deal").iterator()
    ):
        if not _wins(challenge.deal, challenge.secret_solution.split()):
            yield f"Challenge {challenge.pk}: the solver's line does not win"
    for spare in SpareDeal.objects.select_related("deal").iterator():
        if not _wins(spare.deal, spare.secret_solution.split()):
            yield f"Spare deal {spare.pk}: the solver's line does not win"
    for game in (
        Game.objects.kept().filter(review__line__gt="").select_related("review", "deal").iterator()
    ):
        review, log = game.review, game.secret_actions
        if not _wins(game.deal, [*log[: review.last_winnable], *review.line.split()]):
            yield f"Review {review.pk}: the solver's line does not win"


def _wins(deal: Deal, actions: Iterable[str]) -> bool:
    try:
        state = deal.secret_record.start()
        for action in actions:
            state = state.apply(parse_action(action))
    except UNPLAYABLE:
        return False
    return state.status is Status.WON
