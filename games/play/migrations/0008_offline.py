from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0007_deleted_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="offline",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Some actions came late, so it has no true time.",
            ),
        ),
        migrations.AlterField(
            model_name="deletedgame",
            name="duration",
            field=models.DurationField(help_text="Null if it was played offline.", null=True),
        ),
    ]
