from django.db import migrations, models


class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            "Job",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("queue", models.CharField(max_length=20)),
                ("key", models.BigIntegerField(help_text="Of the row to work on.")),
                ("queued_at", models.DateTimeField(help_text="Its place in the queue.")),
                ("due_at", models.DateTimeField(help_text="Any worker may claim it from then on.")),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "claim",
                    models.UUIDField(
                        null=True, help_text="Known to the worker that has it in hand."
                    ),
                ),
            ],
            {
                "constraints": [models.UniqueConstraint(fields=["queue", "key"], name="one_job")],
                "indexes": [
                    models.Index(fields=["queue", "attempts", "queued_at"], name="job_order")
                ],
            },
        )
    ]
