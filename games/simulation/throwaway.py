"""A site that exists for the length of a block. Import this before Django is set up."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connections

_SERVICES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")


@contextmanager
def throwaway_site() -> Iterator[Path]:
    """Sets Django up on a temporary data folder, with every operator's variable dropped."""
    if settings.configured:
        raise ImproperlyConfigured("This process already has a site's settings, and so its data.")
    for name in list(os.environ):
        if name.startswith("SPIDER_") or name in _SERVICES:
            del os.environ[name]
    with TemporaryDirectory(prefix="spider-demo-") as folder:
        os.environ |= {"SPIDER_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "spider_site.settings"}
        django.setup()
        logging.getLogger("games").setLevel(logging.WARNING)
        try:
            call_command("migrate", interactive=False, verbosity=0)
            yield Path(folder)
        finally:
            connections.close_all()
