"""Where one game stands on its challenge's board, or would have stood."""

from typing import NamedTuple

from games.challenges.boards import Board
from games.challenges.divisions import Division
from games.challenges.groups import EVERYONE, PlayerGroup
from games.challenges.models import Challenge, Entry
from games.challenges.rankings import Row
from games.play.errors import NotFound
from games.play.models import Game
from games.results.outcomes import HouseResult, merit


class Place(NamedTuple):
    rank: int
    total: int
    final: bool
    assisted: bool
    progressed: bool
    ahead: Row | None
    house: list[HouseResult]
    merit: int


def place_of(game: Game, among: PlayerGroup = EVERYONE) -> Place:
    challenge = Challenge.objects.filter(deal=game.deal_id).select_related("deal").first()
    if challenge is None or not game.is_over:
        raise NotFound("Only an ended game on a challenge's deal has a place.")
    entry = Entry.objects.filter(result__game=game).first()
    if entry is None:
        # A retry is compared as if it had been entered. The id only breaks an exact tie.
        division = Division.of(bot=game.player is not None and game.player.bot)
        entry = Entry(pk=0, challenge=challenge, division=division)
    if not entry.eligible:
        raise NotFound("This game is not on the board.")
    # A game whose time ran out reaches the board only as the challenge settles.
    is_missing = entry.ended_at is None
    if is_missing:
        entry.copy_from(game)
    board = Board(challenge, entry.board, among)
    rank, total = board.rank_of(entry), board.count() + is_missing
    first = max(1, rank - 2)
    above = board.rows(first, rank - first)
    # A retry takes the place of its player's ranked game.
    if not game.ranked and game.player and (own := board.row_of(game.player)):
        rank, total = rank - (own["rank"] < rank), total - 1
        above = [row for row in above if row != own]
    progressed = board.progressed(entry.runs, entry.hidden)
    ahead = above[-1] if above else None
    final, house = challenge.is_settled, challenge.house
    return Place(rank, total, final, entry.assisted, progressed, ahead, house, merit(entry.outcome))
