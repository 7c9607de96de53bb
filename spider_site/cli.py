"""The `spider` command: Django's `manage.py` under the project's name."""

import os
import sqlite3
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import Error, connection

# These need no site. Skipping Django's set-up keeps them from touching the data folder.
STANDALONE_COMMANDS = {"assess", "coach", "demo", "replay", "solve"}

USAGE = """\
usage: spider COMMAND [--help]

Run a site     serve, worker, demo
Look after it  createsuperuser, invite, reviewer, reset_second_factor,
               backup, restore, move_to_postgres, verify
Read records   replay, coach, solve, assess

`spider help` also lists Django's own commands."""


def main() -> None:
    argv = ["spider", *sys.argv[1:]]
    if argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if argv[1] in STANDALONE_COMMANDS:
        load_command_class("spider_site", argv[1]).run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
    try:
        # Django would hide a wrong setting behind "Unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"spider: {error}")
    try:
        execute_from_command_line(argv)
    except (Error, sqlite3.Error, OSError) as error:
        if "--traceback" in argv:
            raise
        sys.exit(f"spider: {_explain(error)}")


def _explain(error: Exception) -> str:
    if isinstance(error, OSError):
        return str(error)
    # The later lines may quote a row.
    reason = str(error).partition("\n")[0]
    if isinstance(error, Error) and connection.vendor == "postgresql":
        return f"The database at DATABASE_URL failed: {reason}"
    return f"The database in {settings.SPIDER_DATA_DIR} failed: {reason}"
