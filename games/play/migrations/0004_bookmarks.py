"""Bookmarks long games, and folds the rows of each copy's inherited moves into one text."""

from contextlib import suppress
from typing import Any

import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models

from games.engine import GameState, Rules, SpiderError
from games.engine.cards import parse_cards
from games.play.history import unfold

BOOKMARK_EVERY = 500


def bookmark_long_games(apps: Any, schema_editor: Any) -> None:
    games, moves, bookmarks = (
        apps.get_model("play", name)._default_manager for name in ("Game", "Move", "Bookmark")
    )
    long_games = games.filter(seq__gte=BOOKMARK_EVERY)
    for game, rules, cards in list(
        long_games.values_list("pk", "deal__rules", "deal__secret_cards")
    ):
        actions = moves.filter(game=game).order_by("seq").values_list("action", flat=True)
        # A damaged game is for `spider verify` to name, and must not stop an upgrade.
        with suppress(SpiderError, ValueError, LookupError):
            _, marks = unfold(GameState.start(Rules(rules), parse_cards(cards)), actions)
            bookmarks.bulk_create(
                bookmarks.model(game_id=game, seq=seq, snapshot=mark) for seq, mark in marks.items()
            )


def fold_inherited_moves(apps: Any, schema_editor: Any) -> None:
    games, moves, inheritances = (
        apps.get_model("play", name)._default_manager for name in ("Game", "Move", "Inheritance")
    )
    for game, inherited in list(games.filter(inherited__gt=0).values_list("pk", "inherited")):
        rows = moves.filter(game=game, seq__lt=inherited)
        actions = " ".join(rows.order_by("seq").values_list("action", flat=True))
        inheritances.create(game_id=game, actions=actions)
        rows.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_pauses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Inheritance",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="secret_inheritance",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("actions", models.TextField()),
            ],
            managers=[
                ("secret_rows", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("snapshot", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="secret_bookmarks",
                        to="play.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "seq"), name="one_bookmark_per_seq")
                ],
            },
            managers=[
                ("secret_rows", django.db.models.manager.Manager()),
            ],
        ),
        migrations.RunPython(bookmark_long_games),
        migrations.RunPython(fold_inherited_moves),
    ]
