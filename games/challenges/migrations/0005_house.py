from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0004_names_and_withdrawal"),
        ("play", "0005_erasing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="house",
            field=models.JSONField(
                help_text="Each level's result. Null until it has played.", null=True
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="secret_house_lines",
            field=models.JSONField(
                db_column="house_lines", help_text="Each level's actions.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(
                condition=models.Q(("house__isnull", True)), fields=["id"], name="unhoused"
            ),
        ),
    ]
