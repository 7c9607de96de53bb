"""Ratings against the ladder games that count toward them."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import Q, QuerySet

from accounts.models import User
from games.ladder.jobs import RATINGS
from games.ladder.models import LadderGame, Rating
from games.ladder.scale import FIRST_RATING, change_for, levels_beaten
from games.profiles.actions import DELETIONS
from games.results.models import Result, house_results


def players_being_rated() -> QuerySet[User]:
    """Those whose ratings the worker has yet to work out again, or to delete."""
    results = Result.objects.filter(pk__in=RATINGS.jobs.values("key"))
    return User.objects.filter(
        Q(pk__in=results.values("player")) | Q(pk__in=DELETIONS.jobs.values("key"))
    )


def check_ratings() -> Iterator[str]:
    waiting = players_being_rated()
    rows = LadderGame.objects.exclude(result__player__in=waiting)
    rows = rows.select_related("result__game__deal")
    rows = rows.order_by("result__player", "result__game__deal__suits", "pk")
    due = set()
    for (player, suits), theirs in groupby(
        rows.iterator(), lambda row: (row.result.player_id, row.deal.suits)
    ):
        rating, games = FIRST_RATING, 0
        for row in theirs:
            if row.deal.sealed == (row.result.ended_at is not None):
                yield f"{row}: its deal must be sealed just until it ends"
            house = house_results(row.deal)
            beaten = levels_beaten(row.result.outcome, house) if house else None
            expected: tuple[int | None, ...] = (None, None, None)
            if beaten is not None and (row.result.eligible or row.result.forfeited):
                games += 1
                change = change_for(0 if row.result.forfeited else beaten, rating, games, suits)
                rating += change
                expected = games, rating, change
            if (row.levels_beaten, row.number, row.rating, row.change) != (beaten, *expected):
                yield f"{row}: its rating differs from that of the games up to it"
        if games:
            due.add((player, suits, rating, games))
    ratings = Rating.objects.exclude(player__in=waiting)
    stored = set(ratings.values_list("player", "suits", "value", "games"))
    for player in sorted({row[0] for row in stored ^ due}):
        yield f"User {player}: their rating differs from their ladder games"
