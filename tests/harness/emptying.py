"""Empties the database after a test that commits, in a fraction of the time that Django takes.

Django truncates every table, and then makes all the permissions again.
"""

from django.db import connection, transaction
from django.test import TransactionTestCase

# Migrating fills these, and no test that commits changes them.
KEPT = {"django_content_type", "auth_permission", "auth_group", "auth_group_permissions"}


def empty_tables(test_case):
    tables = set(connection.introspection.django_table_names(only_existing=True)) - KEPT
    # Foreign keys are checked at the commit, so any order will do.
    with transaction.atomic(), connection.cursor() as cursor:
        for table in sorted(tables):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")


def pytest_configure():
    TransactionTestCase._fixture_teardown = empty_tables
