"""Brings what is derived from the log and the evidence in line with them. Neither is changed."""

import re
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from accounts.usernames import fold, skeleton

NEUTRAL = re.compile("player-[0-9a-f]{8}")
FINAL = 2


def derive_names(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    former = apps.get_model("accounts", "FormerName").objects
    renamings = apps.get_model("fairplay", "Verdict").objects.filter(kind="rename").order_by("pk")
    last_names = {}
    for user in users.filter(pk__in=renamings.values("player")).order_by("pk"):
        own = ""
        for name, reversal in renamings.filter(player=user).values_list("old_name", "reversal"):
            own = own if own and NEUTRAL.fullmatch(name) else name
            is_held = any(rows.filter(folded_name=fold(own)).exists() for rows in (users, former))
            if reversal is None and not is_held:
                former.create(user=user, username=own)
        last_names[user] = own

    # Two renamings that were reversed in the order given left a neutral name for good.
    for user, name in last_names.items():
        alike = Q(folded_name=fold(name)) | Q(skeleton=skeleton(name))
        is_held = any(rows.filter(alike).exists() for rows in (users, former))
        if NEUTRAL.fullmatch(user.username) and not is_held:
            user.username = name
            user.save(update_fields=["username", "folded_name", "skeleton"])


def queue_reports(apps: Any, schema_editor: Any) -> None:
    cases = apps.get_model("fairplay", "Case").objects
    cases.filter(status="open", reports__isnull=False).update(waiting=True)


def mark_incomplete(apps: Any, schema_editor: Any) -> None:
    """A failure used to make an assessment final, even with no summary or before its time."""
    failed = Q(stage=FINAL) & (Q(summary__isnull=True) | Q(entry__challenge__settled_at=None))
    assessments = apps.get_model("fairplay", "Assessment").objects
    assessments.filter(failed | Q(entry__eligible=False)).update(redo_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_former_names"),
        ("challenges", "0003_assisted"),
        ("fairplay", "0002_redo_and_reports"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (derive_names, queue_reports, mark_incomplete)
    ]
