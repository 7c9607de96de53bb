"""The real settings, less two costs that each of a test's `spider` processes would pay."""

import atexit
import gc

from spider_site.settings import *  # noqa: F403
from spider_site.settings import STORAGES

# Hashing and compressing the files takes a third of each start of `spider serve`.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

# Freeing every module takes a quarter of a short command's time.
atexit.register(gc.freeze)
