from hashlib import sha256
from typing import Any

from django.db import migrations, models


def hash_session_keys(apps: Any, schema_editor: Any) -> None:
    """Each cookie goes on working. A key has 32 characters, and a digest 40."""
    sessions = apps.get_model("sessions", "Session").objects
    for key in list(sessions.values_list("pk", flat=True)):
        if len(key) < 40:
            sessions.filter(pk=key).update(session_key=sha256(key.encode()).hexdigest()[:40])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_unsent_mail"), ("sessions", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("value", models.JSONField()),
                ("expires_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RunPython(hash_session_keys, migrations.RunPython.noop),
    ]
