"""Has the house play each ended ladder game's cards. Web processes never import this."""

from django.db import transaction
from django.db.models import Count, Min

from games.challenges.actions.housing import house_games_on
from games.ladder.actions.rating import rate_again
from games.ladder.models import Bout


def rate_next() -> bool:
    """Play and rate one bout. False if none is waiting."""
    # Whoever has fewest waiting goes first, so that a program in a hurry holds up only itself.
    queues = Bout.objects.to_rate().values("player").annotate(size=Count("pk"), first=Min("pk"))
    firsts = queues.order_by("size", "first").values_list("first", flat=True)
    bouts = Bout.objects.select_related("player", "entry__game__deal")
    bout = bouts.filter(pk__in=list(firsts[:1])).first()
    if bout is None:
        return False
    played = house_games_on(bout.deal)
    # One transaction, so a worker that is killed leaves it either rated or still waiting.
    with transaction.atomic():
        bout.player.lock()
        if Bout.objects.unhoused().filter(pk=bout.pk).update(**played):
            rate_again(bout.player, [bout.pk])
    return True
