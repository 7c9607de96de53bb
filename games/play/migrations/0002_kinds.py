"""Stores each game's kind. The renamed fields keep their columns."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

from games.play.formats import kind_choices

STATUSES = [(status, status.title()) for status in ("playing", "won", "resigned", "expired")]
RENAMED: list[tuple[str, str, str, Any]] = [
    ("deal", "seed", "secret_seed", models.CharField(db_column="seed", max_length=64, blank=True, help_text="Empty if given as cards.")),
    ("deal", "cards", "secret_cards", models.TextField(db_column="cards", help_text="All 104, in dealing order.")),
    ("game", "snapshot", "secret_snapshot", models.TextField(db_column="snapshot")),
    ("game", "status", "stored_status", models.CharField("status", db_column="status", max_length=8, choices=STATUSES)),
]  # fmt: skip


def log_of_a_game(name: str) -> Any:
    return models.ForeignKey("play.game", models.CASCADE, related_name=name, db_index=False)


def mark_copies(apps: Any, schema_editor: Any) -> None:
    """The challenges' migration marks ranked games. A copy of no actions cannot be told apart."""
    apps.get_model("play", "Game").objects.filter(inherited__gt=0).update(kind="copy")


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *(migrations.RenameField(model, old, new) for model, old, new, _ in RENAMED),
                *(migrations.AlterField(model, new, field) for model, _, new, field in RENAMED),
                migrations.AlterField("move", "game", log_of_a_game("secret_moves")),
                migrations.AlterField("hint", "game", log_of_a_game("secret_hints")),
                migrations.AlterModelManagers("move", [("secret_rows", models.Manager())]),
                migrations.AlterModelManagers("hint", [("secret_rows", models.Manager())]),
                migrations.AlterConstraint(
                    "game",
                    "game_has_end_time_once_over",
                    models.CheckConstraint(
                        condition=Q(stored_status="playing", ended_at__isnull=True)
                        | ~Q(stored_status="playing") & Q(ended_at__isnull=False),
                        name="game_has_end_time_once_over",
                    ),
                ),
            ]
        ),
        migrations.AddField(
            "game",
            "kind",
            models.CharField(max_length=10, choices=kind_choices, default="practice"),
            preserve_default=False,
        ),
        migrations.RunPython(mark_copies, migrations.RunPython.noop),
    ]
