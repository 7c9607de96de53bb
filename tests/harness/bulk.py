"""Writing many rows, far faster than `bulk_create`, on either database."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import Model

from games.play.models import Game


def insert_copies(
    model: Model, varied: tuple[str, ...], rows: Iterable[tuple[Any, ...]]
) -> list[int]:
    """Insert a copy of `model` for each row of values of the varied columns. Returns their keys."""
    meta = model._meta
    same = [f for f in meta.concrete_fields if not f.primary_key and f.attname not in varied]
    values = [f.get_db_prep_save(getattr(model, f.attname), connection) for f in same]
    columns = ", ".join(f'"{name}"' for name in (*varied, *(f.column for f in same)))
    keys = meta.default_manager.order_by("pk").values_list("pk", flat=True)
    last = keys.last() or 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            marks = ", ".join(["%s"] * (len(varied) + len(same)))
            insert = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({marks})'
            cursor.executemany(insert, ((*row, *values) for row in rows))
        else:
            with cursor.copy(f'COPY "{meta.db_table}" ({columns}) FROM STDIN') as copy:
                for row in rows:
                    copy.write_row((*row, *values))
            # Or the foreign keys are checked by a plan made for an empty table.
            cursor.execute(f'ANALYZE "{meta.db_table}"')
    return list(keys.filter(pk__gt=last))


def copy_log(source: Game, first: int, last: int) -> None:
    """Give the games with keys from `first` to `last` every row that hangs on `source`."""
    for relation in Game._meta.related_objects:
        meta, key = relation.related_model._meta, relation.field
        same = [f'"{f.column}"' for f in meta.concrete_fields if not f.primary_key and f != key]
        with connection.cursor() as cursor:
            cursor.execute(
                f'INSERT INTO "{meta.db_table}" ("{key.column}", {", ".join(same)}) '
                f"SELECT game.id, {', '.join(f'old.{column}' for column in same)} "
                f'FROM "{Game._meta.db_table}" game, "{meta.db_table}" old '
                f'WHERE game.id BETWEEN %s AND %s AND old."{key.column}" = %s '
                f'ORDER BY game.id, old."{meta.pk.column}"',
                [first, last, source.pk],
            )
            if connection.vendor == "postgresql":
                cursor.execute(f'ANALYZE "{meta.db_table}"')
