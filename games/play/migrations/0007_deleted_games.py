import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.play.formats


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0006_plain_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, db_index=True, max_length=20)),
                ("kind", models.CharField(choices=games.play.formats.kind_choices, max_length=10)),
                ("rules", models.CharField(max_length=10)),
                ("suits", models.PositiveSmallIntegerField()),
                ("won", models.BooleanField()),
                ("score", models.PositiveIntegerField()),
                ("duration", models.DurationField()),
                (
                    "counts_from",
                    models.DateTimeField(help_text="When it ended, or would have counted as left."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deleted_games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
