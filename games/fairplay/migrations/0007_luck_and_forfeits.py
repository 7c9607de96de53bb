"""Form becomes luck, signals list their games, and ratings that a verdict raised are put right."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import Q
from django.utils import timezone

HOUSE_RATINGS = {
    1: (1380, 1630, 1790, 2000),
    2: (1320, 1680, 1900, 2000),
    4: (1110, 1450, 1880, 2000),
}
DAILY = "result__entry__challenge__"


def carry_over(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        # It alters no table that has checks pending.
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    list_counted_games(apps)
    put_ratings_right(apps)
    recent = apps.get_model("challenges.Challenge").objects.filter(
        kind="daily", settled_at__gte=timezone.now() - timedelta(days=60)
    )
    add_jobs(apps, "form", recent.order_by("date", "suits").values_list("pk", flat=True))


def put_ratings_right(apps: Any) -> None:
    raising = verdicts_that_raised_a_rating(apps)
    others = apps.get_model("fairplay.Verdict")._base_manager.exclude(pk__in=raising)
    others.filter(kind="disqualify").update(forfeits=False)
    add_jobs(apps, "enforcing", sorted(raising))


def add_jobs(apps: Any, queue: str, keys: Iterable[int]) -> None:
    now, job = timezone.now(), apps.get_model("jobs.Job")
    rows = (job(queue=queue, key=key, queued_at=now, due_at=now) for key in keys)
    job.objects.bulk_create(rows, ignore_conflicts=True)


def list_counted_games(apps: Any) -> None:
    """Only a signal's sentence says how many there were."""
    signals = apps.get_model("fairplay.Signal").objects.exclude(result__player=None)
    listed: dict[tuple[int, str], set[int]] = defaultdict(set)
    for signal in signals.filter(kind__in=["form", "foresight_total", "engine_play"]):
        if not (count := re.search(r"(?:the last|^Over|^In) ([\d,]+) ", signal.sentence)):
            continue
        theirs = apps.get_model("fairplay.Assessment").objects.filter(
            result__player=signal.result.player_id
        )
        if signal.kind == "engine_play":
            # As that signal chose them: its own game, and then others that it could show.
            could_show = Q(result__entry=None) | Q((f"{DAILY}settled_at__lte", signal.at))
            if signal.result.game.kind != "ladder":
                could_show |= Q((f"{DAILY}settles_at__lte", signal.result.game.ends_at))
            earlier = Q(could_show, result__ended_at__lte=signal.at, choices__real__gte=10)
            games = theirs.filter(earlier | Q(pk=signal.result_id), pk__lte=signal.result_id)
            games = games.order_by("-pk")
        else:
            games = theirs.filter(**{f"{DAILY}date__lte": signal.result.entry.challenge.date})
            games = games.order_by(f"-{DAILY}date", f"-{DAILY}suits")
        if signal.kind == "form":
            suits = re.findall(r"(\d)-suit", signal.sentence) or [1, 2, 4]
            games = games.filter(form__isnull=False, **{f"{DAILY}suits__in": suits})
        latest = set(games.values_list("pk", flat=True)[: int(count[1].replace(",", ""))])
        known = listed[signal.case_id, signal.kind]
        signal.counted.add(*(latest - known - {signal.result_id}))
        known |= latest


def verdicts_that_raised_a_rating(apps: Any) -> set[int]:
    """The others keep the effect that their players were told of."""
    naming = apps.get_model("fairplay.Verdict").results.through.objects.filter(
        verdict__kind="disqualify", verdict__reversal=None, result__ladder_game__isnull=False
    )
    named: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for player, suits, result, verdict in naming.values_list(
        "result__player", "result__game__deal__suits", "result", "verdict"
    ):
        named[player, suits][result] = verdict
    raising = set()
    for (player, suits), verdict_of in named.items():
        theirs = apps.get_model("ladder.LadderGame").objects.filter(
            result__player=player, result__game__deal__suits=suits, annulled=False
        )
        games = list(
            theirs.exclude(levels_beaten=None).order_by("pk").values_list("pk", "levels_beaten")
        )
        verdicts = set(verdict_of.values())
        # As it is, without any of the verdicts, and without each one.
        now, *otherwise = (
            rating([beaten for pk, beaten in games if verdict_of.get(pk) not in standing], suits)
            for standing in (verdicts, set(), *(verdicts - {each} for each in verdicts))
        )
        if now > min(otherwise):
            raising |= verdicts
    return raising


def rating(games: list[float], suits: int) -> int:
    value = 1500
    for number, beaten in enumerate(games, 1):
        expected = sum(1 / (1 + 10 ** ((level - value) / 400)) for level in HOUSE_RATINGS[suits])
        value += round(max(300 / (number + 1), 8) * (beaten - expected))
    return value


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0009_forfeits"),
        ("fairplay", "0006_results_and_jobs"),
        ("ladder", "0002_ladder_games"),
        ("results", "0002_forfeits"),
    ]

    operations = [
        migrations.AddField(
            "Assessment",
            "luck",
            models.FloatField(help_text="What Form found in a settled daily, as log10.", null=True),
        ),
        migrations.AddField(
            "Assessment",
            "deal_luck",
            models.FloatField(help_text="The computer players', on the same deal.", null=True),
        ),
        migrations.AddField(
            "Assessment",
            "secret_advice",
            models.JSONField(
                help_text="By seq: the nearest engine's move, where the player made another.",
                null=True,
            ),
        ),
        migrations.AddField(
            "Signal",
            "counted",
            models.ManyToManyField(
                "results.Result",
                related_name="+",
                help_text="Earlier games that it rests on, unless another of its case and kind has them.",
            ),
        ),
        migrations.AddField(
            "Verdict",
            "forfeits",
            models.BooleanField(
                default=True,
                help_text="Its games count as losses. Releases up to 0.2.0 left them out.",
            ),
        ),
        migrations.RunPython(carry_over),
        migrations.RemoveField("Assessment", "form"),
    ]
