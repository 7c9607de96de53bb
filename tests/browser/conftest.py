"""A real Chromium on the live site."""

import os
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from scripts.programs import headless_chromium
from tests.browser.checks import AXE, watch_console

QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
EXPECTED_NOISE = ("Failed to load resource", "WebSocket connection")
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


def missing(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what}: run scripts/test")


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop in this thread, which Django takes for async code.

    So Django's check is off while it runs. Both end with the module, and other tests are checked.
    """
    if not AXE.exists():
        missing("axe-core is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = headless_chromium() or playwright.chromium.executable_path
        if not Path(path).exists():
            missing("Chromium is not installed")
        yield playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture
def new_page(site, browser):
    """Opens a browser of its own, logged in as `user` if given. Options go to new_context.

    A script error or a CSP report fails the test. `page.errors` lists all console errors.
    """
    pages = []

    def open_page(user=None, **options):
        defaults = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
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
