from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="annulled",
            field=models.BooleanField(
                default=False, help_text="A restore cut it short, so it never counts."
            ),
        ),
    ]
