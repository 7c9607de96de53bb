"""Stores the kind of each challenge and of its games. The renamed fields keep their columns."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

from games.play.formats import kind_choices

RENAMED: list[tuple[str, str, str, Any]] = [
    ("sparedeal", "solution", "secret_solution", models.TextField(db_column="solution", help_text="The shortest winning line found so far.")),
    ("challenge", "solution", "secret_solution", models.TextField(db_column="solution", blank=True, help_text="A winning line. As secret as the seed.")),
    ("entry", "ranked", "eligible", models.BooleanField(db_column="ranked", default=True, help_text="Off keeps it from the boards.")),
]  # fmt: skip
ON_THE_BOARD = Q(eligible=True, ended_at__isnull=False)
BOARDS = {"board": ON_THE_BOARD, "pure_board": ON_THE_BOARD & Q(pure=True)}
ORDER = ["challenge", "-runs", "hidden", "moves", "seconds", "ended_at", "id"]


def mark_kinds(apps: Any, schema_editor: Any) -> None:
    apps.get_model("challenges", "Challenge").objects.filter(date=None).update(kind="friends")
    for kind in ("daily", "friends"):
        apps.get_model("play", "Game").objects.filter(entry__challenge__kind=kind).update(kind=kind)


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial"), ("play", "0002_kinds")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *(migrations.RenameField(model, old, new) for model, old, new, _ in RENAMED),
                *(migrations.AlterField(model, new, field) for model, _, new, field in RENAMED),
                *(migrations.RemoveIndex("entry", name) for name in BOARDS),
                *(migrations.AddIndex("entry", models.Index(fields=ORDER, condition=q, name=name)) for name, q in BOARDS.items()),
                migrations.AlterConstraint("sparedeal", "spare_is_proven", models.CheckConstraint(condition=~Q(secret_solution=""), name="spare_is_proven")),
            ]
        ),
        migrations.AddField(
            "challenge",
            "kind",
            models.CharField(max_length=10, choices=kind_choices, default="daily", help_text="That of its games."),
            preserve_default=False,
        ),
        migrations.RunPython(mark_kinds, migrations.RunPython.noop),
        migrations.AddConstraint("challenge", models.CheckConstraint(condition=Q(kind="daily") ^ Q(date=None), name="only_dailies_have_dates")),
    ]  # fmt: skip
