"""The `spider` command: Django's `manage.py` under the project's name."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These need no site. Skipping Django's set-up keeps them from touching the data folder.
STANDALONE_COMMANDS = {"assess", "demo", "replay", "solve"}

USAGE = """\
usage: spider COMMAND [--help]

Run a site     serve, worker, demo
Look after it  createsuperuser, invite, reviewer, reset_second_factor,
               backup, restore, move_to_postgres, verify
Read records   replay, solve, assess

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
    execute_from_command_line(argv)
