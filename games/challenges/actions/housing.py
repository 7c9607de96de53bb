"""Has the house play each challenge. Web processes never import this."""

from django.db import transaction
from django.db.models import QuerySet

from games.challenges.actions.results import board_changed
from games.challenges.house import house_result
from games.challenges.models import Challenge
from games.coach.levels import Level
from games.coach.player import Coach, warm_up
from games.play import vault
from games.play.models import Deal
from games.play.vault import Role
from plumbing.resilience import carrying_on


def unhoused(*, settled: bool) -> QuerySet[Challenge]:
    return Challenge.objects.filter(house__isnull=True, settled_at__isnull=not settled)


def house_next(*, settled: bool) -> bool:
    """Play the latest challenge that the house has not. False if there is none."""
    challenge = unhoused(settled=settled).select_related("deal").order_by("-pk").first()
    if challenge is None:
        return False
    played = house_games_on(challenge.deal)
    with transaction.atomic():
        row = Challenge.objects.filter(pk=challenge.pk)
        is_first = row.filter(house__isnull=True).update(**played)
        # A settled board keeps its version, or its points would be worked out again.
        if is_first and row.filter(settled_at=None).exists():
            board_changed(challenge.pk)
    return True


def house_games_on(deal: Deal) -> dict[str, object]:
    """As the fields of a `Housed` row."""
    warm_up()  # A coach that cannot start is no fault of this deal's.
    with carrying_on(f"the house's games on deal {deal.pk}"):
        coach, opening = Coach(deal.suits), vault.deal_of(deal, Role.WORKER).start()
        games = {level.value: coach.finish(opening, level) for level in Level}
        return {
            "house": [house_result(level, end) for level, (_, end) in games.items()],
            "secret_house_lines": {
                level: " ".join(map(str, actions)) for level, (actions, _) in games.items()
            },
        }
    # An empty house, or it would be first in line for ever.
    return {"house": [], "secret_house_lines": {}}
