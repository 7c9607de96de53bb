import django.db.models.deletion
import django.db.models.manager
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0005_erasing"),
        ("reviews", "0002_outlive_game"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Coaching",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guest",
                    models.CharField(blank=True, help_text="If a guest asked.", max_length=20),
                ),
                ("asked_at", models.DateTimeField(db_index=True)),
                (
                    "claimed_until",
                    models.DateTimeField(help_text="Any worker may take it after this."),
                ),
                ("progress", models.FloatField(default=0)),
                ("finished_at", models.DateTimeField(null=True)),
                ("chances", models.JSONField(default=list)),
                ("luck", models.JSONField(default=list)),
                ("stood", models.JSONField(default=list)),
                ("moments", models.JSONField(default=list)),
                (
                    "asker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="play.game"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "coached games",
                "indexes": [
                    models.Index(
                        condition=models.Q(("finished_at", None)),
                        fields=["claimed_until"],
                        name="to_coach",
                    )
                ],
            },
            managers=[
                ("with_orphans", django.db.models.manager.Manager()),
            ],
        ),
    ]
