from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_bookmarks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="unerased",
            field=models.PositiveIntegerField(
                help_text="Set as it or its account is deleted: the seqs below this await the worker.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("unerased__isnull", False)), fields=["id"], name="to_erase"
            ),
        ),
    ]
