"""A rating is derived from the ladder games that count, in the order they were played."""

from collections.abc import Collection
from datetime import timedelta
from typing import cast

from django.db import transaction
from django.db.models import Min

from accounts.models import User
from games.ladder.jobs import RATINGS
from games.ladder.models import LadderGame, Rating
from games.ladder.scale import FIRST_RATING, change_for, counted_as, levels_beaten
from games.play.formats import Counts, counting_toward
from games.play.models import Deal
from games.results.jobs import HOUSE
from games.results.models import Result, house_results
from plumbing.pacing import BATCH
from plumbing.prepared_sql import Update

# For each game that its player already has waiting, so that a fast program holds up only itself.
YIELD_FOR = timedelta(seconds=5)

_RATED = ("number", "rating", "change")
# `bulk_update` builds its SQL while the write lock is held.
_update_games = Update(LadderGame, *_RATED)


def queue_house(result: Result, **kwargs: object) -> None:
    """Receives `result_ended`. The house plays only now, so that its games can leak nothing."""
    if result.game.rated:
        others = LadderGame.objects.of(result.player_id).awaiting_house().exclude(pk=result.pk)
        HOUSE.add(result.game.deal_id, behind=YIELD_FOR * others.count())


def rate(deal: Deal, **kwargs: object) -> None:
    """Receives `house_played`."""
    for result in Result.objects.filter(
        game__deal=deal, game__kind__in=counting_toward(Counts.RATING)
    ):
        if (player := result.player) and player.lock():
            beaten = levels_beaten(result.outcome, house_results(deal))
            LadderGame.objects.filter(pk=result.pk).update(levels_beaten=beaten)
            rate_again(player, [result.pk])


def rate_again(player: User, result_pks: Collection[int]) -> None:
    """After these results have come to count, or ceased to. The caller holds the player's lock."""
    changed = LadderGame.objects.filter(pk__in=result_pks)
    for suits, first in changed.values_list("result__game__deal__suits").annotate(Min("pk")):
        _rate_from(player, suits, first)


def rate_next_batch() -> bool:
    """False if no rating is behind."""
    return RATINGS.run_next(_go_on_from)


@transaction.atomic
def _go_on_from(result_pk: int) -> None:
    for player in User.objects.filter(results=result_pk):
        if player.lock():
            rate_again(player, [result_pk])


def _rate_from(player: User, suits: int, first: int) -> None:
    """One batch, which leaves the rest to the worker."""
    games = LadderGame.objects.of(player, suits).order_by("pk")
    earlier = games.rated().filter(pk__lt=first).values_list("number", "rating")
    number, rating = cast(tuple[int, int], earlier.last() or (0, FIRST_RATING))
    changes = []
    later = games.filter(pk__gte=first)
    fields = ("pk", "levels_beaten", "result__eligible", "result__forfeited", *_RATED)
    rows = list(later.values_list(*fields)[: BATCH + 1])
    for pk, really_beaten, eligible, forfeited, *stored in rows[:BATCH]:
        due: list[int | None] = [None] * len(_RATED)
        if (beaten := counted_as(really_beaten, eligible, forfeited)) is not None:
            number += 1
            change = change_for(beaten, rating, number, suits)
            rating += change
            due = [number, rating, change]
        if due != stored:
            changes.append((*due, pk))
    _update_games.many(changes)
    RATINGS.jobs.filter(key__in=[pk for pk, *_ in rows[:BATCH]]).delete()
    if len(rows) > BATCH:
        RATINGS.add(rows[BATCH][0])
    elif number:
        player.ratings.update_or_create(suits=suits, defaults={"value": rating, "games": number})
    else:
        Rating.objects.filter(player=player, suits=suits).delete()
