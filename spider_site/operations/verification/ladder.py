"""Ratings against the bouts that count toward them."""

from collections.abc import Iterator
from itertools import groupby

from games.ladder.models import Bout, Rating
from games.ladder.scale import FIRST_RATING, change_for, levels_beaten


def check_ratings() -> Iterator[str]:
    bouts = Bout.objects.select_related("entry__game__deal").order_by("player", "suits", "pk")
    due = set()
    for (player, suits), theirs in groupby(bouts.iterator(), lambda b: (b.player_id, b.suits)):
        rating, games = FIRST_RATING, 0
        for bout in theirs:
            if (player, suits) != (bout.entry.player_id, bout.deal.suits):
                yield f"Bout {bout.pk}: its player or suits differ from its game's"
            if bout.deal.sealed == (bout.entry.ended_at is not None):
                yield f"Bout {bout.pk}: its deal must be sealed just until its game ends"
            expected: tuple[int | None, ...] = (None, None, None)
            if bout.house and bout.entry.eligible:
                games += 1
                beaten = levels_beaten(bout.entry.outcome, bout.house)
                change = change_for(beaten, rating, games, suits)
                rating += change
                expected = games, rating, change
            if (bout.number, bout.rating, bout.change) != expected:
                yield f"Bout {bout.pk}: its rating differs from that of the games up to it"
        if games:
            due.add((player, suits, rating, games))
    stored = set(Rating.objects.values_list("player", "suits", "value", "games"))
    for player in sorted({row[0] for row in stored ^ due}):
        yield f"User {player}: their rating differs from their ladder games"
