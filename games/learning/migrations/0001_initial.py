import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.play.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0008_offline"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Learner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.IntegerField(default=1000)),
                ("deviation", models.FloatField(default=300)),
                ("guest", models.CharField(blank=True, max_length=20)),
                (
                    "lessons",
                    models.JSONField(default=list, help_text="The ids of those that are done."),
                ),
                ("seen_at", models.DateTimeField()),
                (
                    "player",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.IntegerField(default=1000)),
                ("deviation", models.FloatField(default=300)),
                (
                    "public_id",
                    models.CharField(
                        default=games.play.ids.new_id, max_length=20, unique=True, verbose_name="id"
                    ),
                ),
                ("suits", models.PositiveSmallIntegerField()),
                (
                    "goal",
                    models.CharField(
                        choices=[("turn", "turn"), ("empty", "empty"), ("complete", "complete")],
                        max_length=8,
                    ),
                ),
                ("position", models.JSONField()),
                ("solution", models.TextField(help_text="One of the shortest.")),
                ("tags", models.JSONField()),
                (
                    "daily_on",
                    models.DateField(
                        help_text="When it was the day's puzzle.", null=True, unique=True
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["suits", "goal"], name="puzzle_kinds")],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("actions", models.TextField(blank=True)),
                ("solved", models.BooleanField()),
                ("change", models.IntegerField(help_text="Of the player's rating.")),
                ("at", models.DateTimeField()),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="learning.learner",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="learning.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exercise",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("theme", models.CharField(max_length=20)),
                (
                    "secret_answers",
                    models.JSONField(help_text="The actions that are right. The coach's is first."),
                ),
                (
                    "due_at",
                    models.DateTimeField(help_text="Null once it has been got right.", null=True),
                ),
                ("misses", models.PositiveSmallIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exercises",
                        to="play.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "seq"), name="one_exercise")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="learner",
            constraint=models.UniqueConstraint(
                condition=models.Q(("guest", ""), _negated=True),
                fields=("guest",),
                name="one_learner",
            ),
        ),
        migrations.AddConstraint(
            model_name="learner",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", None), ("guest", ""), _connector="XOR"),
                name="learner_has_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("learner", "puzzle"), name="one_attempt"),
        ),
    ]
