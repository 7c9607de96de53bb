import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0007_results_and_divisions"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="judged_at",
            field=models.DateTimeField(
                help_text="When a verdict last changed `eligible`.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="deleted_player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="challenges.deletedplayer",
            ),
        ),
    ]
