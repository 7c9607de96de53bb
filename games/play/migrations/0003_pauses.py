"""Lets a clock stop. A move's column may be null, so that SQLite need not copy every move."""

from datetime import timedelta

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0002_kinds")]

    operations = [
        migrations.AddField(
            "game",
            "clock_seq",
            models.PositiveIntegerField(
                default=0, help_text="The number of the latest pause or resume."
            ),
        ),
        migrations.AddField(
            "game",
            "paused_at",
            models.DateTimeField(null=True, help_text="Null while its clock runs."),
        ),
        migrations.AddField(
            "game",
            "time_paused",
            models.DurationField(default=timedelta, help_text="In pauses that have ended."),
        ),
        migrations.AddField(
            "move",
            "time_paused",
            models.DurationField(null=True, help_text="The game's by then. Null if none."),
        ),
    ]
