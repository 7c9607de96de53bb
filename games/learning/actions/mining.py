"""Fills the pool of puzzles. Only the worker that searches imports this."""

import secrets
import time
from collections import Counter
from itertools import product

from django.db.models import Count

from games.engine import SUIT_COUNTS, GameState, Rules, shuffle
from games.engine.visible import VisibleTable
from games.learning.models import Puzzle
from games.learning.puzzles.goals import Goal
from games.learning.puzzles.mining import Candidate, mine
from games.learning.puzzles.rating import first_rating
from games.learning.puzzles.tagging import tag
from plumbing.jobs.priorities import give_way

MOST_OF_A_KIND = 200  # for each goal in each suit count
# Between games, so that a new site's pool fills over hours, and nobody notices the work.
REST_SECONDS = 15

_rested_at = 0.0


def mine_first_puzzles() -> bool:
    """Until there is one of each suit count, and one of each goal."""
    kinds = set(Puzzle.objects.values_list("suits", "goal").distinct())
    lacking = set(SUIT_COUNTS) - {suits for suits, _ in kinds}
    if not lacking and {goal for _, goal in kinds} == set(Goal):
        return False
    mine_deal(min(lacking, default=2), secrets.token_hex(16))
    return True


def mine_more_puzzles() -> bool:
    """One game, in the suit count of the kind that has fewest. False if it is resting, or full."""
    global _rested_at
    if time.monotonic() < _rested_at:
        return False
    _rested_at = time.monotonic() + REST_SECONDS
    counts = _counts()
    short = [kind for kind in product(SUIT_COUNTS, Goal) if counts[kind] < MOST_OF_A_KIND]
    if short:
        mine_deal(min(short, key=counts.__getitem__)[0], secrets.token_hex(16))
    return bool(short)


def mine_deal(suits: int, seed: str) -> None:
    counts = _counts()
    wanted = [goal for goal in Goal if counts[suits, goal] < MOST_OF_A_KIND]
    # Between two deals the table changes little, so a second puzzle would look like the first.
    kept = set[tuple[int, Goal]]()
    for found in mine(GameState.start(Rules.CLASSIC, shuffle(seed, suits)), wanted):
        if found and (stage := (found.position["stock"], found.goal)) not in kept:
            has_room = counts[suits, found.goal] < MOST_OF_A_KIND
            if has_room and _keep(suits, found):
                counts[suits, found.goal] += 1
                kept.add(stage)
        give_way()


def _keep(suits: int, found: Candidate) -> bool:
    """One with no tempting wrong start would solve itself."""
    tags = tag(VisibleTable.of(found.position).piles, found.solution, found.proof)
    if tags["tempting_starts"]:
        rating, deviation = first_rating(suits, len(found.solution), tags)
        Puzzle.objects.create(
            suits=suits,
            goal=found.goal.value,
            position=found.position,
            solution=" ".join(map(str, found.solution)),
            tags=tags,
            rating=rating,
            deviation=deviation,
        )
    return bool(tags["tempting_starts"])


def _counts() -> Counter[tuple[int, Goal]]:
    kinds = Puzzle.objects.values_list("suits", "goal").annotate(Count("pk"))
    return Counter({(suits, Goal(goal)): count for suits, goal, count in kinds})
