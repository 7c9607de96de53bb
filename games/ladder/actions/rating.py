"""A rating is derived from the bouts that count, in the order they were played."""

from collections.abc import Collection
from typing import cast

from django.db.models import Min

from accounts.models import User
from games.ladder.models import Bout, Rating
from games.ladder.scale import FIRST_RATING, change_for, levels_beaten

_RATED = ("number", "rating", "change")
_BOUTS_AT_ONCE = 200


def rate_again(player: User, entry_pks: Collection[int]) -> None:
    """After these entries have come to count, or ceased to. The caller holds the player's lock."""
    changed = player.bouts.filter(pk__in=entry_pks)
    for suits, first in changed.values_list("suits").annotate(Min("pk")):
        _rate_from(player, suits, first)


def _rate_from(player: User, suits: int, first: int) -> None:
    bouts = Bout.objects.filter(player=player, suits=suits).order_by("pk")
    earlier = bouts.rated().filter(pk__lt=first).values_list("number", "rating")
    number, rating = cast(tuple[int, int], earlier.last() or (0, FIRST_RATING))

    later = bouts.filter(pk__gte=first)
    later.rated().update(**dict.fromkeys(_RATED))
    counting = later.filter(entry__eligible=True, house__isnull=False).select_related("entry")
    rated = [bout for bout in counting.only("house", "entry") if bout.house]
    for bout in rated:
        number += 1
        change = change_for(levels_beaten(bout.entry.outcome, bout.house), rating, number, suits)
        rating += change
        bout.number, bout.rating, bout.change = number, rating, change
    Bout.objects.bulk_update(rated, _RATED, _BOUTS_AT_ONCE)

    if number:
        player.ratings.update_or_create(suits=suits, defaults={"value": rating, "games": number})
    else:
        Rating.objects.filter(player=player, suits=suits).delete()
