from datetime import date, timedelta
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce


def count_players_ahead(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        # It alters no table that has checks pending.
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    standings, placings = (apps.get_model("standings", n).objects for n in ("Standing", "Placing"))
    tables = standings.values("suits", "board", "period", "starts").distinct()
    for table in list(tables):
        first = table["starts"]
        after = {
            "week": first + timedelta(days=7),
            "month": (first + timedelta(days=31)).replace(day=1),
            "all": date.max,
        }[table["period"]]
        dailies = apps.get_model("challenges.Challenge").objects.filter(
            date__gte=first,
            date__lt=after,
            suits__in=[table["suits"]] if table["suits"] else [1, 2, 4],
        )
        theirs = placings.filter(entry__player=OuterRef("player"), entry__challenge__in=dailies)
        theirs = theirs.exclude(points=0)
        theirs = theirs.exclude(pure_points=None) if table["board"] == "pure" else theirs
        ahead = theirs.values("entry__player").annotate(ahead=Sum(F("rank") - 1)).values("ahead")
        standings.filter(**table).update(players_ahead=Coalesce(Subquery(ahead), 0))


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0008_deleted_players"),
        ("standings", "0003_plain_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="placing",
            name="first_places",
        ),
        migrations.AddField(
            model_name="standing",
            name="deleted_player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="challenges.deletedplayer",
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="players_ahead",
            field=models.PositiveIntegerField(
                default=0, help_text="How many placed higher, added up over its dailies."
            ),
        ),
        migrations.AlterField(
            model_name="standing",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(count_players_ahead),
        migrations.RemoveIndex("Standing", "standings"),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=[
                    "suits",
                    "board",
                    "period",
                    "starts",
                    "-points",
                    "-wins",
                    "players_ahead",
                    "reached_at",
                    "id",
                ],
                name="standings",
            ),
        ),
    ]
