"""Every stored line of the solver's must win, and each of the house's must give its result."""

from collections.abc import Iterable, Iterator

from games.challenges.models import Challenge, SpareDeal
from games.engine import GameState, Status, parse_action
from games.play.models import Deal, Game
from games.results.models import HouseGame
from games.results.outcomes import outcome_of
from spider_site.operations.verification.games import UNPLAYABLE


def check_lines() -> Iterator[str]:
    for challenge in Challenge.objects.exclude(secret_line="").select_related("deal").iterator():
        if not _wins(challenge.deal, challenge.secret_line.split()):
            yield f"Challenge {challenge.pk}: the solver's line does not win"
    for played in HouseGame.objects.select_related("deal").iterator():
        end = _end(played.deal, played.secret_line.split())
        if end is None or outcome_of(end) != played.outcome:
            yield f"Deal {played.deal_id}: {played.level}'s line does not give its result"
    for spare in SpareDeal.objects.select_related("deal").iterator():
        if not _wins(spare.deal, spare.secret_line.split()):
            yield f"Spare deal {spare.pk}: the solver's line does not win"
    for game in (
        Game.objects.kept().filter(review__line__gt="").select_related("review", "deal").iterator()
    ):
        review, log = game.review, game.secret_actions
        if not _wins(game.deal, [*log[: review.last_winnable], *review.line.split()]):
            yield f"Review {review.pk}: the solver's line does not win"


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
