from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace

import accounts.models


def derive(apps: Any, schema_editor: Any) -> None:
    """No stored name has a joiner yet, so only the kinds of "i" differ from the folded name."""
    dotted = Replace("folded_name", Value("\N{LATIN SMALL LETTER DOTLESS I}"), Value("i"))
    loose = Replace(dotted, Value("i\N{COMBINING DOT ABOVE}"), Value("i"))
    for model in ("User", "FormerName"):
        apps.get_model("accounts", model).objects.update(loose_name=loose)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_mail_as_jobs"),
        # It renames players, and would leave this key behind.
        ("fairplay", "0003_derive_again"),
    ]

    operations = [
        migrations.AddField(
            "User",
            "loose_name",
            accounts.models.LooseNameField(db_index=True, default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            "FormerName",
            "loose_name",
            accounts.models.LooseNameField(db_index=True, default=""),
            preserve_default=False,
        ),
        migrations.RunPython(derive, migrations.RunPython.noop),
    ]
