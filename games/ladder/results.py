"""What came of one ladder game, and of a player's ladder games as a whole."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q

from accounts.models import User
from games.ladder.models import LadderGame
from games.ladder.scale import HOUSE_RATINGS, is_provisional
from games.play.errors import NotFound, StillPlaying
from games.play.models import Game
from games.results.models import house_results
from games.results.outcomes import Outcome, merit

GAMES_CHARTED = 200


class Finisher(NamedTuple):
    place: int  # those who tie share one
    level: str | None  # None for the player
    rating: int | None  # the level's own
    outcome: Outcome


@dataclass(frozen=True)
class RatingHistory:
    """A player's rating in one suit count, and the record behind it."""

    suits: int
    rating: int
    games: int
    wins: int
    history: list[int]  # the rating after each of the latest games, oldest first

    @property
    def provisional(self) -> bool:
        return is_provisional(self.games)


def ended_ladder_game(game: Game) -> LadderGame:
    ladder_game = (
        LadderGame.objects.filter(result__game=game).select_related("result__game__deal").first()
    )
    if ladder_game is None:
        raise NotFound("That is not a ladder game.")
    if not game.is_over:
        raise StillPlaying("The house plays these cards once the game has ended.")
    return ladder_game


def finishers(ladder_game: LadderGame) -> list[Finisher]:
    """Best first, and none until the house has played. In a tie the player is named first."""
    if ladder_game.levels_beaten is None:
        return []
    ratings = {
        level.value: rating for level, rating in HOUSE_RATINGS[ladder_game.deal.suits].items()
    }
    field: list[tuple[str | None, Outcome]] = [(None, ladder_game.result.outcome)]
    field += [(result["level"], result) for result in reversed(house_results(ladder_game.deal))]
    merits = sorted((merit(outcome) for _, outcome in field), reverse=True)
    placed = (
        Finisher(merits.index(merit(outcome)) + 1, level, ratings.get(level or ""), outcome)
        for level, outcome in field
    )
    return sorted(placed, key=lambda finisher: finisher.place)


def rating_histories(user: User) -> list[RatingHistory]:
    rated = LadderGame.objects.of(user).rated()
    records = rated.values_list("result__game__deal__suits").annotate(
        Count("pk"), won=Count("pk", filter=Q(result__won=True, result__eligible=True))
    )
    histories = []
    for suits, games, wins in sorted(records):
        latest = rated.of(user, suits).order_by("-pk").values_list("rating", flat=True)
        history = [rating for rating in latest[:GAMES_CHARTED] if rating is not None][::-1]
        # A verdict may have taken them all since they were counted.
        if history:
            histories.append(RatingHistory(suits, history[-1], games, wins, history))
    return histories
