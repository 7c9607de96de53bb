from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="forfeited",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It is disqualified, and counts as a loss.",
            ),
        ),
    ]
