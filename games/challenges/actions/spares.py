"""Fills the pools with deals that the solver has won. Web processes never import this."""

from collections import Counter
from math import inf

from django.db import transaction
from django.db.models import Count

from games.challenges.actions.hosting import add_spare
from games.challenges.models import Challenge, SpareDeal
from games.challenges.spares import POOLS, SparePool
from games.engine import Action, GameState, Rules, shuffle
from games.play import vault
from games.play.actions.starting import create_deal
from games.play.ids import new_sealed_seed
from games.play.vault import Role
from games.results.jobs import HOUSE
from games.solver import solve
from plumbing.jobs.priorities import give_way
from plumbing.jobs.queues import Queue

# In CPU seconds. The first is short so that a new site opens quickly, and gives a fair par.
SECONDS_TO_PROVE = 1
SECONDS_TO_SHORTEN = 10
# Less, because there are six such pools, and a site may never draw from most of them.
SECONDS_TO_SHORTEN_FOR_FRIENDS = 3

SHORTENING = Queue("shortening")  # by spare

_POOL_FIELDS = ("deal__rules", "deal__suits", "for_dailies")


def fill_empty_pool() -> bool:
    return _fill_emptiest(below=1)


def top_up_pool() -> bool:
    return _fill_emptiest(below=inf)


def _fill_emptiest(below: float) -> bool:
    """Of equally empty pools, the dailies' go first. False if none has room."""
    kinds = SpareDeal.objects.values_list(*_POOL_FIELDS)
    counts = Counter[SparePool]()
    for rules, suits, for_dailies, count in kinds.annotate(Count("pk")):
        counts[SparePool(Rules(rules), suits, for_dailies)] = count
    short = [pool for pool in POOLS if counts[pool] < min(below, pool.capacity)]
    if short:
        prove_deal(min(short, key=counts.__getitem__))
    return bool(short)


def prove_deal(pool: SparePool) -> None:
    """Try one new seed. A deal that is not won in time is dropped without being stored."""
    if proven := _try_new_seed(pool.rules, pool.suits):
        add_spare(pool, *proven)


def replace_deal(challenge: Challenge) -> None:
    """For one that nobody has entered. Call within a transaction."""
    old, rules, proven = challenge.deal, Rules(challenge.deal.rules), None
    while not proven:
        proven = _try_new_seed(rules, old.suits)
    seed, line = proven
    deal = create_deal(rules, old.suits, seed, sealed=True)
    Challenge.objects.filter(pk=challenge.pk).update(deal=deal, secret_line=line)
    HOUSE.add(deal.pk)
    old.delete()


def _try_new_seed(rules: Rules, suits: int) -> tuple[str, str] | None:
    """The seed, and a line that wins it."""
    seed = new_sealed_seed()
    line = solve(GameState.start(rules, shuffle(seed, suits)), SECONDS_TO_PROVE).line
    return (seed, _text(line)) if line else None


def shorten_next() -> bool:
    """Search longer on a spare that will be drawn soon. False if all of those have had it."""
    if spare_pk := _next_to_shorten():
        with transaction.atomic():
            if SpareDeal.objects.filter(pk=spare_pk, shortened=False).update(shortened=True):
                SHORTENING.add(spare_pk)
    return SHORTENING.run_next(_shorten)


def _shorten(spare_pk: int) -> None:
    # If a challenge takes the spare, its row is gone, and the challenge's par stays as it was.
    row = SpareDeal.objects.filter(pk=spare_pk)
    if spare := row.first():
        known = vault.line_of(spare, Role.WORKER)
        seconds = SECONDS_TO_SHORTEN if spare.for_dailies else SECONDS_TO_SHORTEN_FOR_FRIENDS
        found = solve(known.start(), seconds, on_progress=lambda _: give_way()).line
        if 0 < len(found) < len(known.actions):
            row.update(secret_line=_text(found))


def _next_to_shorten() -> int | None:
    """The rest wait until they near the front, which spreads a new site's work over days."""
    ahead = Counter[SparePool]()
    rows = SpareDeal.objects.order_by("-for_dailies", "pk").values_list(
        "pk", "shortened", *_POOL_FIELDS
    )
    for pk, shortened, rules, suits, for_dailies in rows:
        pool = SparePool(Rules(rules), suits, for_dailies)
        if not shortened and ahead[pool] < pool.soon:
            return int(pk)
        ahead[pool] += 1
    return None


def _text(line: tuple[Action, ...]) -> str:
    return " ".join(map(str, line))
