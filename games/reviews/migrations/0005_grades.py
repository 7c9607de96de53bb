from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def queue_recent_games(apps: Any, _editor: object) -> None:
    """So that progress has some history. They go behind all other work, the latest first."""
    game, job, now = apps.get_model("play", "Game"), apps.get_model("jobs", "Job"), timezone.now()
    wanted = models.Q(ended_at__gte=now - timedelta(weeks=12)) | models.Q(coaching__isnull=False)
    keys = game.objects.filter(wanted).order_by("-ended_at").values_list("pk", flat=True)
    place = {"queue": "grades", "due_at": now, "queued_at": now + timedelta(days=30)}
    job.objects.bulk_create((job(key=key, **place) for key in keys), batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0008_offline"),
        ("reviews", "0004_jobs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Grade",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="grade",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("accuracy", models.PositiveSmallIntegerField(null=True)),
                ("luck", models.PositiveSmallIntegerField(null=True)),
                ("choices", models.PositiveSmallIntegerField()),
                ("secret_mistakes", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="coaching",
            name="best_move",
            field=models.PositiveIntegerField(help_text="Its seq.", null=True),
        ),
        migrations.RunPython(queue_recent_games, migrations.RunPython.noop),
    ]
