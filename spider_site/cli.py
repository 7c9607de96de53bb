"""The `spider` command: Django's `manage.py` under the project's name."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These need no site. Skipping Django's set-up keeps them from touching the data folder.
STANDALONE_COMMANDS = {"assess", "demo", "replay", "solve"}


def main() -> None:
    argv = ["spider", *sys.argv[1:]]
    if len(argv) > 1 and argv[1] in STANDALONE_COMMANDS:
        load_command_class("spider_site", argv[1]).run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
    try:
        # Django would hide a wrong setting behind "Unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"spider: {error}")
    execute_from_command_line(argv)
