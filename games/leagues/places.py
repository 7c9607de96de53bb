"""Where a player's result stands in each of their leagues."""

from typing import NamedTuple

from accounts.models import User
from games.challenges.divisions import BoardName
from games.challenges.models import Entry
from games.challenges.places import place_of
from games.leagues.access import leagues_playing
from games.leagues.models import League
from games.play.models import Game


class LeaguePlace(NamedTuple):
    league: League
    rank: int
    total: int


def league_places(game: Game, viewer: User | None) -> list[LeaguePlace]:
    """Of an ended game. Nobody is told of another's leagues."""
    entries = Entry.objects.filter(BoardName.OVERALL.holds, eligible=True).select_related(
        "challenge"
    )
    entry = entries.filter(result__game=game, player=viewer).first() if viewer else None
    leagues = leagues_playing(entry.challenge, viewer) if entry else []
    places = [(league, place_of(game, league.members)) for league in leagues]
    return [LeaguePlace(league, place.rank, place.total) for league, place in places]
