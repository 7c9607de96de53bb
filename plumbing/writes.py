"""Writes that are built once. Building a move's two took longer than running them."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from plumbing.lookups import cursor_for_fixed_sql

M = TypeVar("M", bound=Model)


class _Write(Generic[M]):
    """Unlike `save`, it sends no signal and runs no field's `pre_save`."""

    def __init__(self, sql: str, fields: Sequence["Field[Any, Any]"]) -> None:
        self._sql, self._fields = sql, fields

    def __call__(self, row: M) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        values = [f.get_db_prep_save(getattr(row, f.attname), connection) for f in self._fields]
        with cursor_for_fixed_sql(connection) as cursor:
            cursor.execute(self._sql, values)


def inserter(model: type[M]) -> _Write[M]:
    """`row.save()` for a new row, which is not told its key."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(["%s"] * len(fields))
    return _Write(f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})', fields)


def updater(model: type[M], names: Sequence[str]) -> _Write[M]:
    """`row.save(update_fields=names)`, for a row that is locked."""
    meta = model._meta
    by_name = {field.name: field for field in meta.concrete_fields}
    fields = [by_name[name] for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return _Write(sql, [*fields, meta.pk])
