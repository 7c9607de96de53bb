"""A query that is built once. Building its two look-ups took a third of a move's CPU time."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, ForeignKey, Model

M = TypeVar("M", bound=Model)


def cursor_for_fixed_sql(connection: Any) -> CursorWrapper:
    """SQLite keeps its plans by itself."""
    cursor: CursorWrapper = getattr(connection, "prepared_cursor", connection.cursor)()
    return cursor


class Lookup(Generic[M]):
    """`model.objects.select_related(related).filter(key=value).first()`, for a unique key."""

    def __init__(self, model: type[M], key: str, related: str) -> None:
        self._model, self._key, self._related = model, key, related

    def find(self, value: str, *, lock: bool = False) -> M | None:
        """A lock covers the model's own row, not the related one."""
        connection = connections[DEFAULT_DB_ALIAS]
        # SQLite has no row locks. Its transactions begin by locking the whole database.
        locking = " FOR UPDATE OF own" if lock and connection.features.has_select_for_update else ""
        with cursor_for_fixed_sql(connection) as cursor:
            cursor.execute(self._sql + locking, [value])
            row = cursor.fetchone()
        if row is None:
            return None
        split = len(self._model._meta.concrete_fields)
        found = _build(self._model, row[:split], connection)
        related = _build(self._link.related_model, row[split:], connection)
        self._link.set_cached_value(found, related)
        return found

    @cached_property
    def _link(self) -> Any:
        link = self._model._meta.get_field(self._related)
        assert isinstance(link, ForeignKey)
        return link

    @cached_property
    def _sql(self) -> str:
        own, other = self._model._meta, self._link.related_model._meta
        key = own.get_field(self._key)
        assert isinstance(key, Field)
        columns = [f'own."{field.column}"' for field in own.concrete_fields]
        columns += [f'other."{field.column}"' for field in other.concrete_fields]
        return (
            f'SELECT {", ".join(columns)} FROM "{own.db_table}" own JOIN "{other.db_table}" other'
            f' ON other."{other.pk.column}" = own."{self._link.column}"'
            f' WHERE own."{key.column}" = %s'
        )


def _build(model: type[M], row: tuple[Any, ...], connection: Any) -> M:
    fields = model._meta.concrete_fields
    values = []
    for field, value in zip(fields, row, strict=True):
        column = field.cached_col
        for convert in connection.ops.get_db_converters(column):
            value = convert(value, column, connection)
        values.append(value)
    return model.from_db(connection.alias, [field.attname for field in fields], values)
