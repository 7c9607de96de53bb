"""The real settings, less some costs that each of a test's `spider` processes would pay."""

import atexit
import gc
import sys

from spider_site.settings import *  # noqa: F403
from spider_site.settings import STORAGES

# Hashing and compressing the files takes a third of each start of `spider serve`.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

# Freeing every module takes a quarter of a short command's time.
atexit.register(gc.freeze)
gc.set_threshold(20_000, 20, 20)

# DRF imports each if it can. The site uses none, and only the tests' own tools install two.
for unused in ("requests", "pygments", "django.contrib.postgres"):
    sys.modules.setdefault(unused, None)
