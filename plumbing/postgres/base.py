"""Django's backend, for a few threads that each keep one connection for good."""

from collections.abc import Iterable
from select import POLLIN, poll
from typing import Any

from django.db.backends.postgresql import base, client, creation, operations
from django.db.backends.utils import CursorWrapper
from psycopg import pq
from psycopg.conninfo import make_conninfo


class DatabaseClient(client.DatabaseClient):
    @classmethod
    def settings_to_cmd_args_env(
        cls, settings_dict: dict[str, Any], parameters: Iterable[str]
    ) -> tuple[list[str], dict[str, str] | None]:
        """Django's leaves out most options, `host` among them, and so may reach another server."""
        given = DatabaseWrapper(settings_dict).get_connection_params()
        # libpq marks its secrets with a star. They stay off the command line, which `ps` shows.
        public = {o.keyword.decode() for o in pq.Conninfo.get_defaults() if o.dispchar != b"*"}
        address = make_conninfo(**{name: given[name] for name in given if name in public})
        # Unless it sees these flags, Debian's wrapper brings in the local cluster's port.
        flags = [f"--{name}={given[name]}" for name in ("host", "port") if name in given]
        variables = {"PGPASSWORD": str(given["password"])} if "password" in given else None
        return [cls.executable_name, *flags, f"--dbname={address}", *parameters], variables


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
    client_class = DatabaseClient
    creation_class = DatabaseCreation
    ops_class = DatabaseOperations

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._prepared: dict[str, Any] = {}
        return super().get_new_connection(conn_params)

    def prepared_cursor(self, sql: str) -> CursorWrapper:
        """The server plans this statement once. Leave the cursor open: it has the converters."""
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        if sql not in self._prepared:
            with self.wrap_database_errors:
                self._prepared[sql] = base.ServerBindingCursor(self.connection)  # type: ignore[attr-defined]
        return self._prepare_cursor(self._prepared[sql])  # type: ignore[attr-defined, no-any-return]

    def chunked_cursor(self) -> CursorWrapper:
        """Behind a pooler, a cursor that outlived its transaction would be out of reach."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def is_usable(self) -> bool:
        """Asked once a request. An idle connection hears nothing until the server hangs up."""
        if self.connection is None or self.connection.closed:
            return False
        news = poll()
        news.register(self.connection, POLLIN)
        return not news.poll(0) or super().is_usable()
