"""Points are earned in a new way. With its reckoning forgotten, the worker does each daily again."""

from typing import Any

from django.db import migrations


def forget_reckonings(apps: Any, schema_editor: Any) -> None:
    apps.get_model("standings", "Reckoning").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("standings", "0001_initial"), ("challenges", "0003_assisted")]

    operations = [migrations.RunPython(forget_reckonings, migrations.RunPython.noop)]
