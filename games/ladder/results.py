"""What came of one bout, and of a player's bouts as a whole."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q
from django.http import Http404

from accounts.models import User
from games.challenges.house import Outcome, merit
from games.ladder.models import Bout
from games.ladder.scale import HOUSE_RATINGS, is_provisional
from games.play.errors import StillPlaying
from games.play.models import Game

GAMES_CHARTED = 200


class Finisher(NamedTuple):
    place: int  # those who tie share one
    level: str | None  # None for the player
    rating: int | None  # the level's own
    outcome: Outcome


@dataclass(frozen=True)
class Climb:
    """A player's rating in one suit count, and the record behind it."""

    suits: int
    rating: int
    games: int
    wins: int
    history: list[int]  # the rating after each of the latest games, oldest first

    @property
    def provisional(self) -> bool:
        return is_provisional(self.games)


def ended_bout(game: Game) -> Bout:
    bout = Bout.objects.filter(entry__game=game).select_related("entry__game__deal").first()
    if bout is None:
        raise Http404("That is not a ladder game.")
    if not game.is_over:
        raise StillPlaying("The house plays these cards once the game has ended.")
    return bout


def finishers(bout: Bout) -> list[Finisher]:
    """Best first, and none until the house has played. In a tie the player is named first."""
    if not bout.house:
        return []
    ratings = {level.value: rating for level, rating in HOUSE_RATINGS[bout.suits].items()}
    field: list[tuple[str | None, Outcome]] = [(None, bout.entry.outcome)]
    field += [(result["level"], result) for result in reversed(bout.house_results)]
    merits = sorted((merit(outcome) for _, outcome in field), reverse=True)
    placed = (
        Finisher(merits.index(merit(outcome)) + 1, level, ratings.get(level or ""), outcome)
        for level, outcome in field
    )
    return sorted(placed, key=lambda finisher: finisher.place)


def climbs_of(user: User) -> list[Climb]:
    rated = Bout.objects.rated().filter(player=user)
    records = rated.values_list("suits").annotate(
        Count("pk"), won=Count("pk", filter=Q(entry__won=True))
    )
    climbs = []
    for suits, games, wins in records.order_by("suits"):
        latest = rated.filter(suits=suits).order_by("-pk").values_list("rating", flat=True)
        history = [rating for rating in latest[:GAMES_CHARTED] if rating is not None][::-1]
        # A verdict may have taken them all since they were counted.
        if history:
            climbs.append(Climb(suits, history[-1], games, wins, history))
    return climbs
