"""One site on PostgreSQL and Redis of its own. Each test breaks it, and leaves it whole again."""

import os

import pytest

from tests.faults.crowd import playing
from tests.harness.metrics import METRICS_TOKEN
from tests.harness.site import QUICK_SETTINGS
from tests.harness.stocked import production_site

# They start their own servers, so the suite's pass on PostgreSQL is enough.
collect_ignore_glob = [] if os.environ.get("TEST_DATABASE_URL") else ["test_*.py"]


@pytest.fixture(scope="package")
def site():
    with production_site(settings=QUICK_SETTINGS, SPIDER_METRICS_TOKEN=METRICS_TOKEN) as site:
        yield site


@pytest.fixture(scope="package")
def web(site):
    """Two web processes on one port."""
    web = site.serve(processes=2)
    site.redis.await_listeners(2)
    return web


@pytest.fixture
def crowd(site, web):
    with playing(site, web.port) as crowd:
        yield crowd
