"""Rebuilds what the site has stored from the deals and move logs, and names what differs.

A difference gives a row's number and a field's name, never a value: values hold cards and seeds.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from spider_site.operations.verification import boards, games, ladder, learning, lines


def differences() -> Iterator[str]:
    yield from games.check_deals()
    yield from games.check_games()
    yield from lines.check_lines()
    yield from boards.check_challenges()
    yield from boards.check_standings()
    yield from ladder.check_ratings()
    yield from learning.check_puzzles()
    yield from learning.check_exercises()


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads see the database as it stood at the first of them, and hold up no move."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        # `atomic` would take the write lock.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
