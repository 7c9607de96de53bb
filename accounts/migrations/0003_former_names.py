import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    """Fair play's third migration fills the table from the log of verdicts."""

    dependencies = [
        ("accounts", "0002_settings_and_bot"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="user",
            name="former_name",
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("username", models.CharField(max_length=40)),
                ("folded_name", accounts.models.FoldedNameField(unique=True)),
                ("skeleton", accounts.models.SkeletonField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
