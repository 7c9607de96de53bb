import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairplay", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="report",
            name="report_once",
        ),
        migrations.AddField(
            model_name="assessment",
            name="redo_at",
            field=models.DateTimeField(
                help_text="Set while it is incomplete: a signal failed, or it was off its board.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="assessment",
            index=models.Index(
                condition=models.Q(("redo_at__isnull", False)), fields=["redo_at"], name="to_redo"
            ),
        ),
    ]
