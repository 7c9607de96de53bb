"""A browser that holds a visitor's session, and reads the site's clock."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.installer.tools import headless_chromium
from tests.browser.conftest import QUIET_FLAGS
from tests.operations.processes.sites import need


def browse(visitor, steps, storage=()):
    """Returns `steps(page)`. The site's local storage starts as `storage`."""
    # Playwright allows one of itself to a thread, and the browser tests may hold this one's.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_browse, visitor, steps, dict(storage)).result()


def stored(page):
    return page.evaluate("({...localStorage})")


def _browse(visitor, steps, storage):
    site = visitor.site
    items = [{"name": name, "value": value} for name, value in storage.items()]
    with sync_playwright() as playwright:
        path = headless_chromium() or playwright.chromium.executable_path
        need(Path(path).exists(), "Chromium")
        context = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS).new_context(
            base_url=site.address,
            reduced_motion="reduce",
            storage_state={"origins": [{"origin": site.address, "localStorage": items}]},
        )
        context.add_cookies([{"name": "sessionid", "value": visitor.session, "url": site.address}])
        context.clock.set_system_time(site.now)
        return steps(context.new_page())
