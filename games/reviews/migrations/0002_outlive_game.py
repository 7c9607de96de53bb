import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_pauses"),
        ("reviews", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelManagers(
            name="review",
            managers=[
                ("with_orphans", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterField(
            model_name="review",
            name="game",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, to="play.game"
            ),
        ),
    ]
