"""SQL that is built once. The ORM took longer to build a move's statements than to run them.

Each does what the ORM call in its docstring does, except that it sends no signal.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """`model.objects.select_related(related).filter(key=value).first()`, for a unique key."""

    def __init__(self, model: type[M], key: str, related: str = "") -> None:
        self._model = model
        self._key: Any = model._meta.get_field(key)
        self._link: Any = model._meta.get_field(related) if related else None

    def find(self, value: str | int, *, lock: bool = False) -> M | None:
        """A lock covers the model's own row, not the related one."""
        connection = connections[DEFAULT_DB_ALIAS]
        # SQLite has no row locks. Its transactions begin by locking the whole database.
        sql = self._locking_sql if lock and connection.features.has_select_for_update else self._sql
        with _cursor(connection, sql) as cursor:
            cursor.execute(sql, [value])
            row = cursor.fetchone()
        if row is None:
            return None
        split = len(self._model._meta.concrete_fields)
        found = _load(self._model, row[:split], connection)
        if link := self._link:
            link.set_cached_value(found, _load(link.related_model, row[split:], connection))
        return found

    @cached_property
    def _sql(self) -> str:
        own = self._model._meta
        columns = [f'own."{field.column}"' for field in own.concrete_fields]
        tables = f'"{own.db_table}" own'
        if self._link:
            other = self._link.related_model._meta
            columns += [f'other."{field.column}"' for field in other.concrete_fields]
            tables += f' JOIN "{other.db_table}" other'
            tables += f' ON other."{other.pk.column}" = own."{self._link.column}"'
        return f'SELECT {", ".join(columns)} FROM {tables} WHERE own."{self._key.column}" = %s'

    @cached_property
    def _locking_sql(self) -> str:
        return f"{self._sql} FOR UPDATE OF own"


class Insert(Generic[M]):
    """`row.save()` for a new row, which is not told its key."""

    def __init__(self, model: type[M]) -> None:
        self._fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        values = ", ".join(["%s"] * len(self._fields))
        self._sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})'

    def __call__(self, row: M) -> None:
        _write(self._sql, self._fields, row)


class Update(Generic[M]):
    """`row.save(update_fields=names)`."""

    def __init__(self, model: type[M], *names: str) -> None:
        meta = model._meta
        changing: list[Any] = [meta.get_field(name) for name in names]
        changes = ", ".join(f'"{field.column}" = %s' for field in changing)
        self._fields = [*changing, meta.pk]
        self._sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'

    def __call__(self, row: M) -> None:
        _write(self._sql, self._fields, row)

    def many(self, rows: Sequence[Sequence[int | None]]) -> None:
        """Like `bulk_update`, for whole numbers. Each row has the new values, and then its key."""
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(self._sql, rows)


def _write(sql: str, fields: Sequence[Any], row: Model) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [f.get_db_prep_save(f.pre_save(row, row._state.adding), connection) for f in fields]
    with _cursor(connection, sql) as cursor:
        cursor.execute(sql, values)


def _load(model: type[M], row: tuple[Any, ...], connection: Any) -> M:
    values = list(row)
    for place, column, convert in _converters(model, connection):
        values[place] = convert(values[place], column, connection)
    return model.from_db(connection.alias, [f.attname for f in model._meta.concrete_fields], values)


@lru_cache
def _converters(model: Any, connection: Any) -> list[tuple[int, Any, Any]]:
    """The database's own, then each field's, as the ORM applies them."""
    return [
        (place, column, convert)
        for place, column in enumerate(field.cached_col for field in model._meta.concrete_fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]


def _cursor(connection: Any, sql: str) -> AbstractContextManager[CursorWrapper]:
    """PostgreSQL is asked to keep the plan. SQLite keeps its plans by itself."""
    if connection.vendor == "postgresql":
        return nullcontext(connection.prepared_cursor(sql))
    cursor: CursorWrapper = connection.cursor()
    return cursor
