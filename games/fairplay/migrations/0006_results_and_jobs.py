"""Evidence moves from entries to results, which have the same ids. Unfinished work becomes jobs."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q
from django.utils import timezone

RESULT = "results.Result"


def add_jobs(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        # It alters no table that has checks pending.
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    rows, jobs = (apps.get_model(name).objects for name in ("fairplay.Assessment", "jobs.Job"))
    now = timezone.now()
    unread = Q(choices__isnull=True) | Q(choices__has_key="failed")
    settled = rows.filter(stage=1, entry__challenge__settled_at__isnull=False)
    for queue, keys in {
        "game checks": rows.filter(Q(stage=0) | Q(redo_at__isnull=False)).values_list("pk"),
        "field checks": settled.values_list("entry__challenge").distinct(),
        "engine play": rows.filter(unread).values_list("pk"),
    }.items():
        jobs.bulk_create(
            jobs.model(queue=queue, key=key, queued_at=now, due_at=now) for (key,) in sorted(keys)
        )
    rows.filter(Q(choices={}) | Q(choices__has_key="failed")).update(choices=None)
    rows.exclude(redo_at=None).update(incomplete=True)


def repoint(model: str, old: str, new: str, field: Any) -> list[Any]:
    return [migrations.AlterField(model, old, field), migrations.RenameField(model, old, new)]


class Migration(migrations.Migration):
    dependencies = [("fairplay", "0005_form_and_engine_play"), ("results", "0001_initial")]

    operations = [
        migrations.AddField(
            "Assessment",
            "incomplete",
            models.BooleanField(
                default=False,
                help_text="A signal failed, or it was off its board. It will be read again.",
            ),
        ),
        migrations.RunPython(add_jobs),
        migrations.RemoveIndex("Assessment", "to_redo"),
        migrations.RemoveIndex("Assessment", "to_examine"),
        migrations.RemoveField("Assessment", "redo_at"),
        migrations.AlterField(
            "Assessment",
            "choices",
            models.JSONField(null=True, help_text="What Engine play found, if it has read it."),
        ),
        migrations.RemoveConstraint("Signal", "one_signal"),
        migrations.RemoveConstraint("Trace", "one_trace"),
        *repoint(
            "Assessment",
            "entry",
            "result",
            models.OneToOneField(RESULT, models.CASCADE, primary_key=True, serialize=False),
        ),
        *repoint(
            "Report",
            "entry",
            "result",
            models.ForeignKey(RESULT, models.CASCADE, null=True, related_name="reports"),
        ),
        *repoint(
            "Signal",
            "entry",
            "result",
            models.ForeignKey(RESULT, models.CASCADE, related_name="signals", db_index=False),
        ),
        *repoint(
            "Trace",
            "entry",
            "result",
            models.ForeignKey(RESULT, models.CASCADE, related_name="traces", db_index=False),
        ),
        *repoint(
            "Verdict",
            "entries",
            "results",
            models.ManyToManyField(RESULT, related_name="verdicts", help_text="Disqualified."),
        ),
        migrations.AlterField(
            "Signal",
            "source",
            models.ForeignKey(
                RESULT,
                models.CASCADE,
                null=True,
                related_name="+",
                help_text="The other game involved.",
            ),
        ),
        migrations.AddConstraint(
            "Signal", models.UniqueConstraint(fields=["result", "kind"], name="one_signal")
        ),
        migrations.AddConstraint(
            "Trace", models.UniqueConstraint(fields=["result", "digest"], name="one_trace")
        ),
    ]
