from typing import Any

from django.db import migrations, models


def merit(runs: int, hidden: int, won: bool, moves: int, **rest: object) -> tuple[int, int, int]:
    return runs, -hidden, -moves if won else 0


def copy_bouts(apps: Any, editor: Any) -> None:
    games = apps.get_model("ladder.LadderGame").objects
    for bout in apps.get_model("ladder.Bout").objects.select_related("entry").iterator():
        mine, house = merit(**vars(bout.entry)), [merit(**game) for game in bout.house or ()]
        games.create(
            result_id=bout.pk,
            levels_beaten=sum((mine > m) + (mine == m) / 2 for m in house) if house else None,
            **{name: getattr(bout, name) for name in ("number", "rating", "change")},
        )


class Migration(migrations.Migration):
    dependencies = [("ladder", "0001_initial"), ("results", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "LadderGame",
            [
                (
                    "result",
                    models.OneToOneField(
                        "results.Result",
                        models.CASCADE,
                        primary_key=True,
                        serialize=False,
                        related_name="ladder_game",
                    ),
                ),
                (
                    "annulled",
                    models.BooleanField(
                        default=False, help_text="A restore cut it short, so it never counts."
                    ),
                ),
                (
                    "levels_beaten",
                    models.FloatField(null=True, help_text="Null until the house has played."),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        null=True, help_text="Among those that count, from 1."
                    ),
                ),
                ("rating", models.IntegerField(null=True, help_text="After it.")),
                ("change", models.IntegerField(null=True)),
            ],
            {
                "indexes": [
                    models.Index(
                        fields=["result"],
                        condition=models.Q(levels_beaten=None),
                        name="before_house",
                    )
                ]
            },
        ),
        migrations.RunPython(copy_bouts),
        migrations.DeleteModel("Bout"),
    ]
