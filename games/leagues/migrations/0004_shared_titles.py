from typing import Any

from django.db import migrations, models


def list_champions(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        # It alters no table that has checks pending.
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    seasons = apps.get_model("leagues.Season").objects
    for pk, champion in list(seasons.exclude(champion=None).values_list("pk", "champion")):
        seasons.filter(pk=pk).update(champions=[champion])
    # So that the worker adds each up again, with what now breaks a tie.
    seasons.update(stamp=0)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_expiring_links")]

    operations = [
        migrations.AddField(
            "Season",
            "champions",
            models.JSONField(default=list, help_text="By membership. Several if they tied."),
        ),
        migrations.AddField(
            "Season",
            "corrected_at",
            models.DateTimeField(help_text="When its champions last changed.", null=True),
        ),
        migrations.RunPython(list_champions),
        migrations.RemoveField("Season", "champion"),
    ]
