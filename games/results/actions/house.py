"""Has each of the house's levels play a deal. Web processes never import this."""

from django.db import transaction

from games.coach.levels import Level
from games.coach.player import Coach
from games.play import vault
from games.play.models import Deal
from games.play.vault import Role
from games.results.events import house_played
from games.results.jobs import HOUSE
from games.results.models import HouseGame
from games.results.outcomes import outcome_of


def play_next_deal() -> bool:
    return HOUSE.run_next(_play)


def play_awaited_deal() -> bool:
    """Not a past challenge's, nor that of a player who has many games waiting."""
    return HOUSE.run_next(_play, backlog=False)


def _play(deal_pk: int) -> None:
    if deal := Deal.objects.filter(pk=deal_pk, house_games=None).first():
        games = play_levels(deal)
        # One transaction, so that a ladder game is either rated or still waiting.
        with transaction.atomic():
            HouseGame.objects.bulk_create(HouseGame(deal=deal, **game) for game in games)
            house_played.send(Deal, deal=deal)


def play_levels(deal: Deal) -> list[dict[str, object]]:
    opening = vault.deal_of(deal, Role.WORKER).start()
    games = {level: Coach(deal.suits, level).finish(opening) for level in Level}
    return [
        {"level": level.value, "secret_line": " ".join(map(str, actions)), **outcome_of(end)}
        for level, (actions, end) in games.items()
    ]
