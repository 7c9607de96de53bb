"""Entries point to results, and those of the ladder go. Bands become buckets, counted afresh."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

DIVISIONS = list(enumerate(["People", "Assisted", "Bots", "Assisted Bots"]))
RANKING = ["challenge", "division", "-runs", "hidden", "moves", "seconds", "ended_at", "id"]
LISTED = Q(eligible=True, ended_at__isnull=False)
BUCKET = "challenge_id, division, pure, runs, hidden"


def move_rows(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        # It alters no table that has checks pending.
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    editor.execute("DELETE FROM challenges_entry WHERE challenge_id IS NULL")
    editor.execute(
        "UPDATE challenges_entry SET result_id = id, "
        "division = 2 * CAST(bot AS INTEGER) + CAST(assisted AS INTEGER)"
    )
    editor.execute(
        f"INSERT INTO challenges_bucket ({BUCKET}, moves, count) "
        f"SELECT {BUCKET}, moves * CAST(won AS INTEGER), COUNT(*) FROM challenges_entry "
        "WHERE ranked AND ended_at IS NOT NULL GROUP BY 1, 2, 3, 4, 5, 6"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0006_ladder_and_bots"),
        ("fairplay", "0006_results_and_jobs"),
        ("ladder", "0002_ladder_games"),
    ]

    operations = [
        *(migrations.RemoveIndex("Entry", name) for name in ("board", "pure_board", "bots_board")),
        migrations.RemoveIndex("Challenge", "unhoused"),
        migrations.DeleteModel("Band"),
        migrations.CreateModel(
            "Bucket",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        "challenges.Challenge",
                        models.CASCADE,
                        related_name="buckets",
                        db_index=False,
                    ),
                ),
                ("division", models.PositiveSmallIntegerField()),
                ("pure", models.BooleanField()),
                ("runs", models.PositiveSmallIntegerField()),
                ("hidden", models.PositiveSmallIntegerField()),
                ("moves", models.PositiveIntegerField(help_text="0 unless they are wins.")),
                ("count", models.PositiveIntegerField(default=0)),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(
                        fields=["challenge", "division", "pure", "runs", "hidden", "moves"],
                        name="one_count_per_bucket",
                    )
                ]
            },
        ),
        migrations.AddField(
            "Entry", "result", models.OneToOneField("results.Result", models.PROTECT, null=True)
        ),
        migrations.AddField(
            "Entry", "division", models.PositiveSmallIntegerField(choices=DIVISIONS, default=0)
        ),
        migrations.RunPython(move_rows),
        *(migrations.RemoveField("Entry", name) for name in ("game", "bot", "assisted")),
        migrations.AlterField(
            "Entry", "result", models.OneToOneField("results.Result", models.PROTECT)
        ),
        migrations.AlterField(
            "Entry",
            "challenge",
            models.ForeignKey(
                "challenges.Challenge", models.PROTECT, related_name="entries", db_index=False
            ),
        ),
        migrations.AlterField(
            "Entry",
            "eligible",
            models.BooleanField(default=True, help_text="Off keeps it from the boards."),
        ),
        migrations.AddIndex("Entry", models.Index(fields=RANKING, condition=LISTED, name="board")),
        migrations.AddIndex(
            "Entry",
            models.Index(fields=RANKING, condition=LISTED & Q(pure=True), name="pure_board"),
        ),
        *(migrations.RemoveField("Challenge", name) for name in ("house", "secret_house_lines")),
        migrations.RemoveConstraint("SpareDeal", "spare_is_proven"),
        *(
            migrations.RenameField(m, "secret_solution", "secret_line")
            for m in ("Challenge", "SpareDeal")
        ),
        migrations.AlterField(
            "Challenge",
            "secret_line",
            models.TextField(blank=True, help_text="A winning line. As secret as the seed."),
        ),
        migrations.AlterField(
            "SpareDeal",
            "secret_line",
            models.TextField(help_text="The shortest winning line found so far."),
        ),
        migrations.AddConstraint(
            "SpareDeal",
            models.CheckConstraint(condition=~Q(secret_line=""), name="spare_is_proven"),
        ),
    ]
