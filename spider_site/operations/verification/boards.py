"""Buckets and placings against the entries, and standings against the placings.

These are worked out afresh here: a check that shared the code that wrote them would share its bugs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from itertools import product

from django.db.models import QuerySet

from accounts.models import User
from games.challenges.boards import Board
from games.challenges.divisions import BoardName, Division
from games.challenges.models import RANKING, Challenge, DeletedPlayer
from games.standings.actions import dailies_to_add_up
from games.standings.models import ALL_SUITS, Placing, Standing
from games.standings.periods import Period
from games.standings.points import BoardFinish, points_for

_FIGURES = ("points", "played", "wins", "players_ahead", "reached_at")


def check_challenges() -> Iterator[str]:
    waiting = set(dailies_to_add_up().values_list("pk", flat=True))
    for challenge in Challenge.objects.select_related("deal").iterator():
        if challenge.deal.sealed == challenge.is_settled:
            yield f"Challenge {challenge.pk}: its deal must be sealed just until it settles"
        if not _buckets_agree(challenge):
            yield f"Challenge {challenge.pk}: its buckets differ from its entries"
        if challenge.pk not in waiting and not _placings_agree(challenge):
            yield f"Challenge {challenge.pk}: its placings differ from its board"


def check_standings() -> Iterator[str]:
    behind = set(dailies_to_add_up().values_list("suits", flat=True))
    if behind:
        behind.add(ALL_SUITS)
    for owner, model in (("player", User), ("deleted_player", DeletedPlayer)):
        for key in model.objects.values_list("pk", flat=True).iterator():
            standings = Standing.objects.filter((owner, key)).exclude(suits__in=behind)
            stored = standings.values_list("suits", "board", "period", "starts", *_FIGURES)
            placings = Placing.objects.filter((f"entry__{owner}", key))
            if set(stored) != {row for row in _totals(placings) if row[0] not in behind}:
                yield f"{model.__name__} {key}: their standings differ from their placings"


def _buckets_agree(challenge: Challenge) -> bool:
    counted: Counter[tuple[object, ...]] = Counter()
    fields = ("pure", "division", "runs", "hidden")
    results = challenge.entries.listed().values_list("moves", "won", *fields)
    for moves, won, *alike in results.iterator():
        counted[moves if won else 0, *alike] += 1
    for count, *alike in challenge.buckets.values_list("count", "moves", *fields):
        counted[tuple(alike)] -= count
    return not any(counted.values())


def _placings_agree(challenge: Challenge) -> bool:
    stored = Placing.objects.filter(challenge=challenge)
    if not (challenge.is_daily and challenge.is_settled):
        return not stored.exists()
    board = Board(challenge).entries().order_by(*RANKING)
    stood = challenge.entries.for_points()
    for entries, points in ((stood, "points"), (stood.filter(pure=True), "pure_points")):
        rows = list(entries.values_list(f"placing__{points}", *BoardFinish._fields))
        finishes = [BoardFinish(*row[1:]) for row in rows]
        due = zip(finishes, points_for(finishes), strict=True)
        if [row[0] for row in rows] != [None if each.forfeited else n for each, n in due]:
            return False
    places = list(board.values_list("placing__rank", "placing__field"))
    return (
        places == [(rank, len(places)) for rank in range(1, len(places) + 1)]
        and stored.count() == len(places)
        and not stored.filter(entry__pure=False, pure_points__isnull=False).exists()
    )


def _totals(placings: QuerySet[Placing]) -> Iterator[tuple[object, ...]]:
    tables: dict[tuple[int, str, str, date], list[tuple[int, bool, int, datetime]]]
    tables = defaultdict(list)
    rows = placings.values_list(
        "challenge__suits",
        "challenge__date",
        "entry__won",
        "entry__division",
        "entry__ended_at",
        "rank",
        "points",
        "pure_points",
    )
    for suits, day, won, division, ended_at, rank, overall, pure in rows:
        ahead = rank - 1 if overall else 0
        for board, points in ((BoardName.OVERALL, overall), (BoardName.PURE, pure)):
            if points is not None and day and ended_at:
                for over, period in product((suits, ALL_SUITS), Period):
                    starts, _ = period.around(day)
                    tables[over, board, period, starts].append(
                        (points, won and division == Division.PEOPLE, ahead, ended_at)
                    )
    for table, results in tables.items():
        all_points, wins, above, ends = zip(*results, strict=True)
        yield *table, sum(all_points), len(results), sum(wins), sum(above), max(ends)
