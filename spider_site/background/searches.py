"""The work that needs the solver. It runs in a process of its own, at low priority."""

import os
from collections.abc import Callable
from threading import Event

from games.challenges.actions.proving import prove_deal, shelves_in_need, shorten_next
from games.challenges.spares import DAILY_SHELVES
from games.reviews.actions.searching import review_next, waiting_reviews
from spider_site.background.loop import Chore, work

# Low enough to give way to players, yet a busy machine still proves its deals.
NICENESS = 10


def search_next(should_stop: Callable[[], bool]) -> bool:
    """Do the most urgent search: an empty shelf, a waiting player, a low shelf, a long line."""
    needs = shelves_in_need()
    is_urgent = any(count == 0 for count, _ in needs)
    if not is_urgent and review_next():
        return True
    if needs:
        _, emptiest = needs[0]
        prove_deal(emptiest)
        return True
    return shorten_next(lambda: should_stop() or _is_needed_elsewhere())


def _is_needed_elsewhere() -> bool:
    return waiting_reviews().exists() or any(count == 0 for count, _ in shelves_in_need())


def search_until(stop: Event) -> None:
    # A site with no deals cannot open, so this much does not give way on a busy machine.
    for shelf in DAILY_SHELVES:
        if not shelf.spares.exists() and not stop.is_set():
            prove_deal(shelf)
    os.nice(NICENESS)

    def search() -> bool:
        return search_next(stop.is_set)

    work([Chore(search, every=1)], stop)
