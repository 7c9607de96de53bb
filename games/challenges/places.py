"""Where one game stands on its challenge's board, or would have stood."""

from typing import NamedTuple

from django.http import Http404

from games.challenges.boards import Board, BoardName
from games.challenges.circles import EVERYONE, Circle
from games.challenges.house import HouseResult
from games.challenges.models import Challenge, Entry
from games.challenges.rankings import Row
from games.play.models import Game


class Place(NamedTuple):
    rank: int
    total: int
    final: bool
    assisted: bool
    progressed: bool
    ahead: Row | None
    house: list[HouseResult]


def place_of(game: Game, among: Circle = EVERYONE) -> Place:
    challenge = Challenge.objects.filter(deal=game.deal_id).select_related("deal").first()
    if challenge is None or not game.is_over:
        raise Http404("Only an ended game on a challenge's deal has a place.")
    # A retry's is never stored. Its id only breaks a tie to the microsecond.
    is_bot = game.player is not None and game.player.bot
    entry = Entry.objects.filter(game=game).first() or Entry(pk=0, challenge=challenge, bot=is_bot)
    if not entry.eligible:
        raise Http404("This game is not on the board.")
    # A game whose time ran out reaches the board only as the challenge settles.
    is_missing = entry.ended_at is None
    if is_missing:
        entry.take_result(game)
    board = Board(challenge, BoardName.all_for(entry)[0], among)
    rank, total = board.rank_of(entry), board.count() + is_missing
    first = max(1, rank - 2)
    above = board.rows(first, rank - first)
    # A retry takes the place of its player's ranked game.
    if not game.ranked and game.player and (own := board.row_of(game.player)):
        rank, total = rank - (own["rank"] < rank), total - 1
        above = [row for row in above if row != own]
    progressed = board.progressed(entry.runs, entry.hidden)
    ahead = above[-1] if above else None
    final, house = challenge.is_settled, challenge.house_results
    return Place(rank, total, final, entry.assisted, progressed, ahead, house)
