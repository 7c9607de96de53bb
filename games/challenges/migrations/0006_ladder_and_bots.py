import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0005_house"),
        ("play", "0005_erasing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="entry",
            name="board",
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="pure_board",
        ),
        migrations.AddField(
            model_name="band",
            name="bots",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="bot",
            field=models.BooleanField(
                default=False, help_text="Its player has said that it is a program."
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="challenge",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="challenges.challenge",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("eligible", True), ("ended_at__isnull", False), ("bot", False)),
                fields=[
                    "challenge",
                    "assisted",
                    "-runs",
                    "hidden",
                    "moves",
                    "seconds",
                    "ended_at",
                    "id",
                ],
                name="board",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(
                    ("eligible", True), ("ended_at__isnull", False), ("bot", False), ("pure", True)
                ),
                fields=[
                    "challenge",
                    "assisted",
                    "-runs",
                    "hidden",
                    "moves",
                    "seconds",
                    "ended_at",
                    "id",
                ],
                name="pure_board",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("bot", True)),
                fields=[
                    "challenge",
                    "assisted",
                    "-runs",
                    "hidden",
                    "moves",
                    "seconds",
                    "ended_at",
                    "id",
                ],
                name="bots_board",
            ),
        ),
    ]
