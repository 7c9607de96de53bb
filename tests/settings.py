"""The real settings, pointed at throwaway storage.

The developer's own variables are dropped, so that a test can never reach a real site's data.
"""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="spider-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

for _name in list(os.environ):
    if _name.startswith("SPIDER_") or _name in ("EMAIL_URL", "DJANGO_ALLOW_ASYNC_UNSAFE"):
        del os.environ[_name]
os.environ["SPIDER_DATA_DIR"] = _data_dir
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ.get("TEST_REDIS_URL", "")

from spider_site.settings import *  # noqa: E402, F403
from spider_site.settings import CACHES, DATABASES, STORAGES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A real file, with real locks. The default is shared memory, which has neither.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}

if os.environ["REDIS_URL"]:
    # Parallel test processes each empty a Redis database of their own.
    CACHES["fast"]["LOCATION"] += "/" + os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]

# Outlasts the jump to the clock fixture's date.
SESSION_COOKIE_AGE = 50 * 365 * 24 * 60 * 60

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Bundled as on a real site, but not hashed, so that only a test with a server must collect them.
STORAGES["staticfiles"] = {"BACKEND": "spider_site.static.BundlingStorage"}
WHITENOISE_AUTOREFRESH = True
