"""Bands and placings against the entries, and standings against the placings.

These are worked out afresh here: a check that shared the code that wrote them would share its bugs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime

from django.db.models import QuerySet

from accounts.models import User
from games.challenges.boards import Board, BoardName
from games.challenges.models import RANKING, Challenge
from games.standings.actions import points_for, unreckoned
from games.standings.models import Placing, Standing
from games.standings.periods import Period


def check_challenges() -> Iterator[str]:
    waiting = set(unreckoned().values_list("pk", flat=True))
    for challenge in Challenge.objects.select_related("deal").iterator():
        if challenge.deal.sealed == challenge.is_settled:
            yield f"Challenge {challenge.pk}: its deal must be sealed just until it settles"
        if not _bands_agree(challenge):
            yield f"Challenge {challenge.pk}: its bands differ from its entries"
        if challenge.pk not in waiting and not _placings_agree(challenge):
            yield f"Challenge {challenge.pk}: its placings differ from its board"


def check_standings() -> Iterator[str]:
    behind = set(unreckoned().values_list("suits", flat=True))
    for player in User.objects.values_list("pk", flat=True).iterator():
        standings = Standing.objects.filter(player=player).exclude(suits__in=behind)
        stored = standings.values_list(
            "suits", "board", "period", "starts", "points", "played", "wins", "reached_at"
        )
        placings = Placing.objects.filter(entry__player=player).exclude(challenge__suits__in=behind)
        if set(stored) != set(_totals(placings)):
            yield f"User {player}: their standings differ from their placings"


def _bands_agree(challenge: Challenge) -> bool:
    counted: Counter[tuple[int, int, int, str]] = Counter()
    results = Board(challenge).entries().values_list("runs", "hidden", "moves", "won", "pure")
    for runs, hidden, moves, won, pure in results.iterator():
        counted[runs, hidden, moves if won else 0, "overall"] += 1
        counted[runs, hidden, moves if won else 0, "pure"] += pure
    for band in challenge.bands.all():
        counted[band.runs, band.hidden, band.moves, "overall"] -= band.overall
        counted[band.runs, band.hidden, band.moves, "pure"] -= band.pure
    return not any(counted.values())


def _placings_agree(challenge: Challenge) -> bool:
    stored = Placing.objects.filter(challenge=challenge)
    if not (challenge.is_daily and challenge.is_settled):
        return not stored.exists()
    board = Board(challenge).entries()
    field, pure_field, pure_rank = board.count(), board.filter(pure=True).count(), 0
    rows = board.order_by(*RANKING).values_list(
        "pure", "placing__rank", "placing__field", "placing__points", "placing__pure_points"
    )
    for rank, (pure, *placing) in enumerate(rows.iterator(), 1):
        pure_rank += pure
        pure_points = points_for(pure_rank, pure_field) if pure else None
        if placing != [rank, field, points_for(rank, field), pure_points]:
            return False
    return stored.count() == field


def _totals(placings: QuerySet[Placing]) -> Iterator[tuple[object, ...]]:
    tables: dict[tuple[int, str, str, date], list[tuple[int, bool, datetime]]] = defaultdict(list)
    rows = placings.values_list(
        "challenge__suits",
        "challenge__opens_at",
        "entry__won",
        "entry__ended_at",
        "points",
        "pure_points",
    )
    for suits, opens_at, won, ended_at, overall, pure in rows:
        for board, points in ((BoardName.OVERALL, overall), (BoardName.PURE, pure)):
            if points is not None and ended_at is not None:
                for period in Period:
                    starts, _ = period.around(opens_at.date())
                    tables[suits, board, period, starts].append((points, won, ended_at))
    for table, results in tables.items():
        all_points, wins, ends = zip(*results, strict=True)
        yield *table, sum(all_points), len(results), sum(wins), max(ends)
