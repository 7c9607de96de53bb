"""Backstage: what fair play's largest pieces of work are done on."""

import secrets
from random import Random

from django.db import transaction
from django.test import override_settings

from accounts.models import User
from games.challenges.actions.entering import enter
from games.challenges.dailies import todays_dailies
from games.challenges.models import Challenge
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.actions.reviewers import appoint
from games.fairplay.jobs import ENFORCING, FIELD_CHECKS
from games.fairplay.models import Assessment, Verdict
from games.fairplay.signals.summary import Summary
from games.ladder.actions.starting import start_ladder_game
from games.ladder.jobs import RATINGS
from games.ladder.models import LadderGame
from games.play.actions.playing import resign
from games.play.ids import new_id
from games.play.players import Player
from games.results.models import Result
from tests.harness.bulk import insert_copies
from tests.harness.players import SUITS

TABLES = 250
# The rest count as judged. They are indexed all the same.
TO_JUDGE = 500


@override_settings(SPIDER_RATE_LIMITS=False)
def bar_a_veteran(games: int) -> int:
    """Returns the verdict's key."""
    user, reviewer = (User.objects.create_user(secrets.token_hex(6)) for _ in range(2))
    appoint(reviewer)
    daily = next(daily for daily in todays_dailies() if daily.suits == SUITS)
    resign(Player(user), enter(daily, user)[0].public_id)
    game = resign(Player(user), start_ladder_game(user, SUITS)[0].public_id)
    with transaction.atomic():
        keys = insert_copies(game, ("public_id",), ((new_id(),) for _ in range(games)))
        results = insert_copies(Result.objects.get(game=game), ("game_id",), zip(keys))
        LadderGame.objects.bulk_create(
            LadderGame(result_id=key, levels_beaten=key % 5) for key in results
        )
    user.results.exclude(ladder_game=None).update(eligible=False)
    return judge(open_case(user), reviewer, Verdict.Kind.BAR, "A program.").pk


def lift(verdict_pk: int) -> None:
    verdict = Verdict.objects.get(pk=verdict_pk)
    reverse(verdict, User.objects.get(username=verdict.reviewer), "Not a program.")


def is_rated(verdict_pk: int) -> bool:
    waiting = ENFORCING.jobs.exists() or RATINGS.jobs.exists()
    return not waiting and Verdict.objects.get(pk=verdict_pk).player.ratings.exists()


def invent_lines(suits: int) -> str:
    """The daily's games part at random, and one in twenty copies an earlier one."""
    daily = next(daily for daily in todays_dailies() if daily.suits == suits)
    keys, random = list(daily.entries.values_list("result", flat=True)), Random(0)
    for place, key in enumerate(keys):
        line = random.randrange(place + 1) if random.random() < 0.05 else place
        stage = Assessment.Stage.ENDED if place >= len(keys) - TO_JUDGE else Assessment.Stage.FINAL
        Assessment.objects.create(result_id=key, stage=stage, summary=_summary(line, place))
    return daily.public_id


def check_field(challenge_id: str) -> None:
    FIELD_CHECKS.add(Challenge.objects.get(public_id=challenge_id).pk)


def _summary(line: int, delay: int) -> Summary:
    """At each table, seven in ten make the favourite move."""
    random, tables = Random(line), [0]
    for _ in range(TABLES):
        tables.append(hash((tables[-1], 0 if random.random() < 0.7 else random.randint(1, 3))))
    return {
        "won": False,
        "actions": TABLES,
        "length": TABLES,
        "exploring_undos": 0,
        "tables": tables[1:],
        "seqs": list(range(TABLES)),
        "times": [delay + 3.125 * seq for seq in range(TABLES)],
    }
