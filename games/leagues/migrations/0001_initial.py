import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.play.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("challenges", "0003_assisted"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(default=games.play.ids.new_id, max_length=20, unique=True),
                ),
                ("name", models.CharField(max_length=50)),
                (
                    "suits",
                    models.JSONField(help_text="The suit counts whose dailies count, in order."),
                ),
                ("season", models.CharField(max_length=5)),
                ("started_on", models.DateField()),
                (
                    "invite",
                    models.CharField(default=games.play.ids.new_id, max_length=20, unique=True),
                ),
                (
                    "feed_key",
                    models.CharField(default=games.play.ids.new_id, max_length=20, unique=True),
                ),
                (
                    "version",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Grows when its members or their games change."
                    ),
                ),
                (
                    "inviter",
                    models.ForeignKey(
                        help_text="Who made the invite.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "named_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "removed",
                    models.ManyToManyField(
                        help_text="Whom the invite no longer admits.",
                        related_name="removed_from",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_on", models.DateField()),
                ("left_on", models.DateField(null=True)),
                ("entries", models.ManyToManyField(related_name="+", to="challenges.entry")),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts", models.DateField()),
                ("ends", models.DateField()),
                (
                    "stamp",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Of the boards that it reflects."
                    ),
                ),
                ("totals", models.JSONField(default=dict, help_text="By membership.")),
                ("finished", models.BooleanField(default=False)),
                (
                    "champion",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.membership",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left_on", None)),
                fields=("league", "player"),
                name="member_once",
            ),
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(
                fields=["starts", "ends", "stamp", "finished"], name="season_stamps"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("league", "ends"), name="one_season"),
        ),
    ]
