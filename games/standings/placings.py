"""What each entry earns in a settled daily."""

from collections.abc import Container

from games.challenges.models import Challenge
from games.standings.models import Placing
from games.standings.points import BoardFinish, points_for


def placings_of(daily: Challenge, forfeiting: Container[int] = ()) -> dict[int, Placing]:
    """By entry, and not saved. It is as if the results in `forfeiting` were forfeited too."""
    board, pure = {}, {}
    rows = daily.entries.for_points().values_list("pk", "result", "pure", *BoardFinish._fields)
    for entry, result, is_pure, division, runs, hidden, forfeited in rows:
        board[entry] = BoardFinish(division, runs, hidden, forfeited or result in forfeiting)
        if is_pure:
            pure[entry] = board[entry]
    points, pure_points = _points(board), _points(pure)
    listed = [entry for entry, finish in board.items() if not finish.forfeited]
    return {
        entry: Placing(
            entry_id=entry,
            challenge=daily,
            rank=rank,
            field=len(listed),
            points=points[entry],
            pure_points=pure_points.get(entry),
        )
        for rank, entry in enumerate(listed, 1)
    }


def _points(board: dict[int, BoardFinish]) -> dict[int, int]:
    return dict(zip(board, points_for(list(board.values())), strict=True))
