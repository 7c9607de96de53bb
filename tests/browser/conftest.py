"""Windows on the live site."""

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from tests.browser.checks import watch_console

EXPECTED_NOISE = ("Failed to load resource", "WebSocket connection")
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def new_page(site, browser):
    """Opens a browser of its own, logged in as `user` if given. Options go to new_context.

    A script error or a CSP report fails the test. `page.errors` lists all console errors.
    """
    pages = []

    def open_page(user=None, **options):
        defaults = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
        # Few tests are about the worker, and a page's routes cannot see what it fetches.
        defaults["service_workers"] = "block"
        context = browser.new_context(base_url=site, **{**defaults, **options})
        context.set_default_timeout(PATIENCE_MS)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site}])
        page = context.new_page()
        watch_console(page)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    # Chromium logs every 4xx and lost connection, and many tests cause those on purpose.
    unexpected = [e for page in pages for e in page.errors if not e.startswith(EXPECTED_NOISE)]
    assert unexpected == []
