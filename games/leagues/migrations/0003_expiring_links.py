from typing import Any

from django.db import migrations, models
from django.db.models import Q
from django.utils import timezone

import accounts.models


def stop_links_that_have_got_out(apps: Any, schema_editor: Any) -> None:
    """Whoever was removed or switched off may know the link. It makes no more accounts."""
    leagues = apps.get_model("leagues", "League").objects
    known = Q(removed__isnull=False) | Q(memberships__player__is_active=False)
    leagues.filter(pk__in=leagues.filter(known).values("pk")).update(signup_until=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0002_banned_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="renewed_by_site_at",
            field=models.DateTimeField(
                help_text="When the invite and the feed's key changed without its owner.", null=True
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="signup_until",
            field=models.DateTimeField(
                default=accounts.models.default_invite_expiry,
                help_text="After this, the invite makes no accounts.",
            ),
        ),
        migrations.RunPython(stop_links_that_have_got_out, migrations.RunPython.noop),
    ]
