"""Has the house play each challenge. Web processes never import this."""

from django.db import transaction
from django.db.models import QuerySet

from games.challenges.actions.results import board_changed
from games.challenges.house import HouseResult, house_result
from games.challenges.models import Challenge
from games.coach.levels import Level
from games.coach.player import Coach, warm_up
from games.play import vault
from games.play.vault import Role
from plumbing.resilience import carrying_on


def unhoused(*, settled: bool) -> QuerySet[Challenge]:
    return Challenge.objects.filter(house__isnull=True, settled_at__isnull=not settled)


def house_next(*, settled: bool) -> bool:
    """Play the latest challenge that the house has not. False if there is none."""
    challenge = unhoused(settled=settled).select_related("deal").order_by("-pk").first()
    if challenge is None:
        return False
    games: list[tuple[HouseResult, str]] = []
    warm_up()  # A coach that cannot start is no fault of this challenge's.
    # A failure leaves it an empty house, or it would be first in line for ever.
    with carrying_on(challenge):
        games = [_play(challenge, level) for level in Level]
    with transaction.atomic():
        row = Challenge.objects.filter(pk=challenge.pk)
        is_first = row.filter(house__isnull=True).update(
            house=[result for result, _ in games],
            secret_house_lines={result["level"]: line for result, line in games},
        )
        # A settled board keeps its version, or its points would be worked out again.
        if is_first and row.filter(settled_at=None).exists():
            board_changed(challenge.pk)
    return True


def _play(challenge: Challenge, level: Level) -> tuple[HouseResult, str]:
    opening = vault.deal_of(challenge.deal, Role.WORKER).start()
    actions, end = Coach().finish(opening, challenge.suits, level)
    return house_result(level.value, end), " ".join(map(str, actions))
