"""The work that needs the solver or the coach. It runs in a process of its own, at low priority."""

import os
from collections.abc import Callable
from datetime import timedelta
from threading import Event

from games.challenges.actions.housing import house_next, unhoused
from games.challenges.actions.proving import prove_deal, shelves_in_need, shorten_next
from games.challenges.spares import DAILY_SHELVES
from games.fairplay.actions.examining import examine_next
from games.ladder.actions.housing import rate_next
from games.ladder.models import Bout
from games.reviews.actions.searching import coach_next, review_next, waiting
from games.reviews.models import Coaching, Review
from spider_site.background.heartbeat import SEARCHES, Pulse, searches_file
from spider_site.background.loop import Chore, work

# Low enough to give way to players, yet a busy machine still proves its deals.
NICENESS = 10
# For one job, which at that priority may get a tenth of a core.
PATIENCE = timedelta(minutes=10)


def search_next(should_stop: Callable[[], bool]) -> bool:
    # A rating is quick, and its player is looking at the result. By turns, so it starves nothing.
    return rate_next() | _search_most_urgent(should_stop)


def _search_most_urgent(should_stop: Callable[[], bool]) -> bool:
    """An empty shelf, a waiting player, a low shelf, then the rest."""
    needs = shelves_in_need()
    is_urgent = any(count == 0 for count, _ in needs)
    # One of each, so that no queue can starve another.
    if not is_urgent and review_next() | coach_next() | house_next(settled=False):
        return True
    if needs:
        _, emptiest = needs[0]
        prove_deal(emptiest)
        return True
    return (
        examine_next()
        or shorten_next(lambda: should_stop() or _is_needed_elsewhere())
        or house_next(settled=True)
    )


def _is_needed_elsewhere() -> bool:
    queues = (Bout.objects.to_rate(), waiting(Coaching), waiting(Review), unhoused(settled=False))
    return any(queue.exists() for queue in queues) or any(n == 0 for n, _ in shelves_in_need())


def search_until(stop: Event) -> None:
    def search() -> bool:
        return search_next(stop.is_set)

    with Pulse(SEARCHES, PATIENCE, searches_file().touch) as pulse:
        # A site with no deals cannot open, so this much does not give way on a busy machine.
        for shelf in DAILY_SHELVES:
            if not shelf.spares.exists() and not stop.is_set():
                prove_deal(shelf)
                pulse.report(is_well=True)
        os.nice(NICENESS)
        work([Chore(search, every=1)], stop, pulse.report)
