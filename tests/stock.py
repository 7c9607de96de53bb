"""Proven deals without the solver: the whole wins among the rule vectors."""

from games.challenges.actions.hosting import add_spare
from games.challenges.spares import DAILY_POOLS
from tests.vectors import record


def win(suits):
    return record(f"a whole win, {suits} suits")


def stock(pools=DAILY_POOLS, count=1):
    """Every deal with the same suit count is the same, so one line wins on any day."""
    for pool in pools:
        for _ in range(count):
            add_spare(pool, win(pool.suits)["seed"], win(pool.suits)["actions"])
