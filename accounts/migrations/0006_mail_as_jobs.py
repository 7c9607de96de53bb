from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_cache_and_session_digests"), ("jobs", "0001_initial")]

    operations = [
        migrations.RunSQL(
            'INSERT INTO jobs_job (queue, "key", queued_at, due_at, attempts) '
            "SELECT 'mail', id, created_at, due_at, failures FROM accounts_unsentmail"
        ),
        migrations.RemoveField("UnsentMail", "due_at"),
        migrations.RemoveField("UnsentMail", "failures"),
    ]
