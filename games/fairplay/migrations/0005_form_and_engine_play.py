"""Earlier games are not examined: it would take the worker a second for each."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0006_ladder_and_bots"),
        ("fairplay", "0004_league_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="assessment",
            name="choices",
            field=models.JSONField(
                default=dict,
                help_text="Null until the engines have been asked. Empty if they will not be.",
                null=True,
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="assessment",
            name="form",
            field=models.FloatField(
                help_text="What a settled daily adds to its player's form.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="signal",
            name="kind",
            field=models.CharField(
                choices=[
                    ("foresight", "Foresight"),
                    ("foresight_total", "Foresight over many games"),
                    ("form", "Form"),
                    ("too_good", "Too good"),
                    ("engine_play", "Engine play"),
                    ("pace", "Pace"),
                    ("copied", "Copied line"),
                    ("linked", "Linked account"),
                    ("returned", "Return after a bar"),
                ],
                max_length=15,
            ),
        ),
        migrations.AddIndex(
            model_name="assessment",
            index=models.Index(
                condition=models.Q(("choices__isnull", True)), fields=["entry"], name="to_examine"
            ),
        ),
    ]
