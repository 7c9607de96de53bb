"""Fills the shelves with deals that the solver has won. Web processes never import this."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from django.db.models import Count

from games.challenges.actions.hosting import add_spare
from games.challenges.models import Challenge, SpareDeal
from games.challenges.spares import SHELVES, Shelf
from games.engine import Action, GameState, Rules, shuffle
from games.play import vault
from games.play.actions.starting import create_deal
from games.play.ids import new_sealed_seed
from games.play.vault import Role
from games.solver import Progress, solve

# In CPU seconds. The first is short so that a new site opens quickly, and gives a fair par.
SECONDS_TO_PROVE = 1
SECONDS_TO_SHORTEN = 10
# Less, because there are six such shelves, and a site may never draw from most of them.
SECONDS_TO_SHORTEN_FOR_FRIENDS = 3

_SHELF_FIELDS = ("deal__rules", "deal__suits", "for_dailies")


class _Interrupted(Exception):
    pass


def shelves_in_need() -> list[tuple[int, Shelf]]:
    """Each shelf that is not full, with its count: the emptiest first, dailies before friends."""
    kinds = SpareDeal.objects.values_list(*_SHELF_FIELDS)
    counts = {
        Shelf(Rules(rules), suits, for_dailies): count
        for rules, suits, for_dailies, count in kinds.annotate(Count("pk"))
    }
    counted = [(counts.get(shelf, 0), shelf) for shelf in SHELVES]
    return sorted(
        (pair for pair in counted if pair[0] < pair[1].capacity), key=lambda pair: pair[0]
    )


def prove_deal(shelf: Shelf) -> None:
    """Try one new seed. A deal that is not won in time is dropped without being stored."""
    if proven := _try_new_seed(shelf.rules, shelf.suits):
        add_spare(shelf, *proven)


def replace_deal(challenge: Challenge) -> None:
    """For one that nobody has entered. Call within a transaction."""
    old, rules, proven = challenge.deal, Rules(challenge.deal.rules), None
    while not proven:
        proven = _try_new_seed(rules, old.suits)
    seed, line = proven
    deal = create_deal(rules, old.suits, seed, sealed=True)
    Challenge.objects.filter(pk=challenge.pk).update(
        deal=deal, secret_solution=line, house=None, secret_house_lines=None
    )
    old.delete()


def _try_new_seed(rules: Rules, suits: int) -> tuple[str, str] | None:
    """The seed, and a line that wins it."""
    seed = new_sealed_seed()
    line = solve(GameState.start(rules, shuffle(seed, suits)), SECONDS_TO_PROVE).line
    return (seed, _text(line)) if line else None


def shorten_next(should_stop: Callable[[], bool]) -> bool:
    """Search longer on a spare that will be drawn soon. False if all of those have had it."""
    spare = _next_to_shorten()
    if spare is None:
        return False

    def check(progress: Progress) -> None:
        if should_stop():
            raise _Interrupted

    known = vault.solution_of(spare, Role.WORKER)
    seconds = SECONDS_TO_SHORTEN if spare.for_dailies else SECONDS_TO_SHORTEN_FOR_FRIENDS
    with suppress(_Interrupted):
        found = solve(known.start(), seconds, on_progress=check).line
        is_shorter = 0 < len(found) < len(known.actions)
        # If a challenge took the spare meanwhile, its row is gone and its par stays as it was.
        SpareDeal.objects.filter(pk=spare.pk, shortened=False).update(
            shortened=True, secret_solution=_text(found) if is_shorter else spare.secret_solution
        )
    return True


def _next_to_shorten() -> SpareDeal | None:
    """The rest wait until they near the front, which spreads a new site's work over days."""
    ahead = Counter[Shelf]()
    rows = SpareDeal.objects.order_by("-for_dailies", "pk").values_list(
        "pk", "shortened", *_SHELF_FIELDS
    )
    for pk, shortened, rules, suits, for_dailies in rows:
        shelf = Shelf(Rules(rules), suits, for_dailies)
        if not shortened and ahead[shelf] < shelf.soon:
            return SpareDeal.objects.filter(pk=pk).first()
        ahead[shelf] += 1
    return None


def _text(line: tuple[Action, ...]) -> str:
    return " ".join(map(str, line))
