"""Shows hints and undos on boards. Those that have already settled keep their order."""

from collections import Counter
from typing import Any

from django.db import migrations, models
from django.db.models import F, OuterRef, Q, Subquery

FREE_HINTS = 3
ON_THE_BOARD = Q(eligible=True, ended_at__isnull=False)
BOARDS = {"board": ON_THE_BOARD, "pure_board": ON_THE_BOARD & Q(pure=True)}
ORDER = ["challenge", "assisted", "-runs", "hidden", "moves", "seconds", "ended_at", "id"]


def count_help(apps: Any, schema_editor: Any) -> None:
    challenges, entries, bands = (
        apps.get_model("challenges", name).objects for name in ("Challenge", "Entry", "Band")
    )
    game = apps.get_model("play", "Game").objects.filter(pk=OuterRef("game"))
    entries.filter(ended_at__isnull=False, pure=False).update(
        hints=Subquery(game.values("hints_used")), undos_used=Subquery(game.values("undos_used"))
    )
    challenges.exclude(settled_at=None).update(free_hints=None)
    live = challenges.filter(settled_at=None)
    assisted = entries.filter(challenge__in=live, hints__gt=FREE_HINTS)
    assisted.update(assisted=True)
    live.filter(pk__in=assisted.values("challenge")).update(version=F("version") + 1)
    moved = Counter(
        (entry.challenge_id, entry.runs, entry.hidden, entry.moves if entry.won else 0)
        for entry in assisted.filter(ON_THE_BOARD)
    )
    for key, count in moved.items():
        band = dict(zip(("challenge_id", "runs", "hidden", "moves"), key, strict=True))
        bands.filter(**band).update(overall=F("overall") - count)
        bands.create(**band, assisted=True, overall=count)


class Migration(migrations.Migration):
    dependencies = [("challenges", "0002_kinds")]

    operations = [
        migrations.AddField("challenge", "free_hints", models.PositiveSmallIntegerField(null=True, default=FREE_HINTS, help_text="More make a game assisted. Null if there was no such rule.")),
        migrations.AddField("entry", "hints", models.PositiveIntegerField(default=0)),
        migrations.AddField("entry", "undos_used", models.PositiveIntegerField(default=0)),
        migrations.AddField("entry", "assisted", models.BooleanField(default=False)),
        migrations.AddField("band", "assisted", models.BooleanField(default=False)),
        migrations.RemoveConstraint("band", "one_count_per_band"),
        migrations.AddConstraint("band", models.UniqueConstraint(fields=["challenge", "assisted", "runs", "hidden", "moves"], name="one_count_per_band")),
        *(migrations.RemoveIndex("entry", name) for name in BOARDS),
        *(migrations.AddIndex("entry", models.Index(fields=ORDER, condition=q, name=name)) for name, q in BOARDS.items()),
        migrations.RunPython(count_help, migrations.RunPython.noop),
    ]  # fmt: skip
