"""The field of a board as a whole, and where one player stands in it."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Sum
from django.utils import timezone

from accounts.models import User
from games.challenges.boards import Board
from games.challenges.divisions import UNASSISTED, BoardName
from games.challenges.rankings import Row
from games.engine.rules import RUNS_TO_WIN

# A game counts as being played for this long after its last action.
PLAYING_WINDOW = timedelta(minutes=10)
WIN_BARS = 8
ACTIONS_PER_BAR = 15


@dataclass
class HistogramBar:
    """The games with this many runs. Wins are split further, by their number of actions."""

    runs: int
    fewest_moves: int | None = None
    most_moves: int | None = None
    count: int = 0
    mine: bool = False
    par: bool = False


@dataclass(frozen=True)
class FieldSummary:
    total: int
    playing: int
    percentile: int | None
    neighbours: list[Row]
    histogram: list[HistogramBar]


def field_of(board: Board, user: User | None) -> FieldSummary:
    me = board.row_of(user) if user else None
    histogram = _histogram(board, me)
    total = board.count()
    return FieldSummary(
        total=total,
        playing=_playing(board),
        percentile=percentile(me["rank"], total) if me else None,
        neighbours=board.around(me["rank"]) if me else [],
        histogram=histogram,
    )


def percentile(rank: int, total: int) -> int:
    """The share of the other players that a rank beats. Alone, that is all of them."""
    return 100 * (total - rank) // (total - 1) if total > 1 else 100


def _playing(board: Board) -> int:
    now = timezone.now()
    # Until it ends, a game is not known to be pure.
    name = BoardName.OVERALL if board.name is BoardName.PURE else board.name
    return board.challenge.entries.filter(
        name.holds,
        ended_at=None,
        result__game__ends_at__gt=now,
        result__game__last_action_at__gt=now - PLAYING_WINDOW,
    ).count()


def _histogram(board: Board, me: Row | None) -> list[HistogramBar]:
    """Unassisted games, worst first. The last bar has par, and the first wins no upper end."""
    par = board.challenge.par or 0
    bars = [HistogramBar(runs) for runs in range(RUNS_TO_WIN)]
    for step in reversed(range(WIN_BARS)):
        fewest = par + step * ACTIONS_PER_BAR
        most = fewest + ACTIONS_PER_BAR - 1 if step < WIN_BARS - 1 else None
        bars.append(HistogramBar(RUNS_TO_WIN, fewest if step else None, most))
    bars[-1].par = bool(par)

    def bar_of(runs: int, moves: int) -> HistogramBar:
        return next(b for b in bars if b.runs == runs and moves >= (b.fewest_moves or 0))

    buckets = board.challenge.buckets.filter(board.name.holds, division__in=UNASSISTED)
    for runs, moves, count in buckets.values_list("runs", "moves").annotate(Sum("count")):
        bar_of(runs, moves).count += count
    if me and not me["assisted"]:
        bar_of(me["runs"], me["moves"]).mine = True
    return bars
