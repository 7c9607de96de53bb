"""Each entry becomes a result with the same id, and the house's games get rows of their own."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management.color import no_style
from django.db import migrations, models
from django.utils import timezone

COLUMNS = "id, game_id, player_id, bot, ended_at, won, runs, hidden, moves"


def copy_results(apps: Any, editor: Any) -> None:
    editor.execute(
        f"INSERT INTO results_result ({COLUMNS}, eligible) SELECT {COLUMNS}, ranked FROM challenges_entry"
    )
    for sql in editor.connection.ops.sequence_reset_sql(
        no_style(), [apps.get_model("results.Result")]
    ):
        editor.execute(sql)


def copy_house(apps: Any, editor: Any) -> None:
    games, jobs = (apps.get_model(name).objects for name in ("results.HouseGame", "jobs.Job"))
    challenges = apps.get_model("challenges.Challenge").objects
    bouts = apps.get_model("ladder.Bout").objects.filter(entry__ended_at__isnull=False)
    now = timezone.now()
    for rows, deal_field, queued_at in (
        (challenges.filter(settled_at=None), "deal", now),
        (bouts, "entry__game__deal", now),
        # Nobody is waiting for these, so they stay behind new jobs.
        (challenges.exclude(settled_at=None), "deal", now + timedelta(days=365)),
    ):
        for deal, house, lines in rows.values_list(
            deal_field, "house", "secret_house_lines"
        ).iterator():
            games.bulk_create(
                games.model(deal_id=deal, secret_line=lines[game["level"]], **game)
                for game in house or ()
            )
            if not house:
                jobs.create(queue="house", key=deal, queued_at=queued_at, due_at=now)


def common_fields() -> list[Any]:
    return [
        (
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        ("won", models.BooleanField(default=False)),
        ("runs", models.PositiveSmallIntegerField(default=0)),
        ("hidden", models.PositiveSmallIntegerField("face-down cards", default=0)),
        ("moves", models.PositiveIntegerField(default=0)),
    ]


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0006_ladder_and_bots"),
        ("jobs", "0001_initial"),
        ("ladder", "0001_initial"),
        ("play", "0006_plain_names"),
    ]

    operations = [
        migrations.CreateModel(
            "Result",
            [
                *common_fields(),
                ("game", models.OneToOneField("play.Game", models.PROTECT)),
                (
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="results"
                    ),
                ),
                (
                    "eligible",
                    models.BooleanField(
                        default=True, help_text="No verdict keeps it from counting."
                    ),
                ),
                (
                    "bot",
                    models.BooleanField(
                        default=False, help_text="Its player has said that it is a program."
                    ),
                ),
                ("ended_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            "HouseGame",
            [
                *common_fields(),
                (
                    "deal",
                    models.ForeignKey(
                        "play.Deal", models.CASCADE, related_name="house_games", db_index=False
                    ),
                ),
                ("level", models.CharField(max_length=10)),
                (
                    "secret_line",
                    models.TextField(help_text="Its moves would show where the hidden cards lie."),
                ),
            ],
            {
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=["deal", "level"], name="one_house_game")
                ],
            },
        ),
        migrations.RunPython(copy_results),
        migrations.RunPython(copy_house),
    ]
