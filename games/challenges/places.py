"""Where one game stands on its challenge's board, or would have stood."""

from typing import NamedTuple

from django.http import Http404

from games.challenges.boards import Board
from games.challenges.models import Challenge, Entry
from games.challenges.rankings import Row
from games.play.models import Game


class Place(NamedTuple):
    rank: int
    total: int
    final: bool
    assisted: bool
    ahead: Row | None


def place_of(game: Game) -> Place:
    challenge = Challenge.objects.filter(deal=game.deal_id).select_related("deal").first()
    if challenge is None or game.ended_at is None:
        raise Http404("Only an ended game on a challenge's deal has a place.")
    board = Board(challenge)
    if game.ranked:
        entry = board.entries().filter(game=game).first()
        if entry is None:
            raise Http404("This game is not on the board.")
    else:
        # Never stored. Its id only breaks a tie to the microsecond.
        entry = Entry(pk=0, challenge=challenge)
        entry.take_result(game)
    rank = board.rank_of(entry)
    ahead = board.rows(rank - 1, 1) if rank > 1 else []
    total = board.count() + (not game.ranked)
    return Place(rank, total, challenge.is_settled, entry.assisted, next(iter(ahead), None))
