from django.db import migrations

ADD_JOBS = """
    INSERT INTO jobs_job (queue, "key", queued_at, due_at, attempts)
    SELECT '{}', id, asked_at, asked_at, 0 FROM {} WHERE finished_at IS NULL
"""


class Migration(migrations.Migration):
    dependencies = [("reviews", "0003_coaching"), ("jobs", "0001_initial")]

    operations = [
        migrations.RunSQL(ADD_JOBS.format("reviews", "reviews_review")),
        migrations.RunSQL(ADD_JOBS.format("coaching", "reviews_coaching")),
        migrations.RemoveIndex("Review", "to_review"),
        migrations.RemoveIndex("Coaching", "to_coach"),
        migrations.RemoveField("Review", "claimed_until"),
        migrations.RemoveField("Coaching", "claimed_until"),
        migrations.RenameField("Coaching", "moments", "secret_moments"),
    ]
