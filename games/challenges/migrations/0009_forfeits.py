from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0008_deleted_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="forfeited",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
