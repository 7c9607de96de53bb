"""Django's backend, for a few threads that each keep one connection for good."""

from select import POLLIN, poll
from typing import Any

from django.db.backends.postgresql import base, creation, operations
from django.db.backends.utils import CursorWrapper


class DatabaseCreation(creation.DatabaseCreation):
    def _destroy_test_db(self, test_database_name: str, verbosity: int) -> None:
        # A web server's threads outlive the tests, and so do their connections.
        name = self.connection.ops.quote_name(test_database_name)
        with self.connection._nodb_cursor() as cursor:
            cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        # psycopg does not note the text of a prepared statement.
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    creation_class = DatabaseCreation
    ops_class = DatabaseOperations

    def prepared_cursor(self) -> CursorWrapper:
        """The server plans each of this cursor's statements once, and no other cursor's."""
        self.close_if_health_check_failed()
        self.ensure_connection()
        with self.wrap_database_errors:
            return self._prepare_cursor(base.ServerBindingCursor(self.connection))  # type: ignore[attr-defined, no-any-return]

    def is_usable(self) -> bool:
        """Asked once a request. An idle connection hears nothing until the server hangs up."""
        if self.connection is None or self.connection.closed:
            return False
        news = poll()
        news.register(self.connection, POLLIN)
        return not news.poll(0) or super().is_usable()
