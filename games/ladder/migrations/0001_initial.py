import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("challenges", "0006_ladder_and_bots"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "house",
                    models.JSONField(
                        help_text="Each level's result. Null until it has played.", null=True
                    ),
                ),
                (
                    "secret_house_lines",
                    models.JSONField(
                        db_column="house_lines", help_text="Each level's actions.", null=True
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="challenges.entry",
                    ),
                ),
                ("suits", models.PositiveSmallIntegerField()),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Among those that count, from 1.", null=True
                    ),
                ),
                ("rating", models.IntegerField(help_text="After it.", null=True)),
                ("change", models.IntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bouts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "suits", "entry"], name="bouts_in_order"),
                    models.Index(
                        condition=models.Q(("house__isnull", True)),
                        fields=["player"],
                        name="unhoused_bouts",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("suits", models.PositiveSmallIntegerField()),
                ("value", models.IntegerField()),
                ("games", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["suits", "-value", "-games", "player_id"], name="ladder")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "suits"), name="one_rating")
                ],
            },
        ),
    ]
