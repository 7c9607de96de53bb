"""A browser that holds a visitor's session, and reads the site's clock."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.programs import headless_chromium
from tests.browser.conftest import QUIET_FLAGS
from tests.operations.processes.sites import need


def browse(visitor, steps, storage=()):
    """Returns `steps(page)`. The site's local storage starts as `storage`."""
    site = visitor.site
    items = [{"name": name, "value": value} for name, value in dict(storage).items()]

    def as_the_visitor(page):
        cookie = {"name": "sessionid", "value": visitor.session, "url": site.address}
        page.context.add_cookies([cookie])
        page.context.clock.set_system_time(site.now)
        return steps(page)

    state = {"origins": [{"origin": site.address, "localStorage": items}]}
    return in_browser(as_the_visitor, base_url=site.address, storage_state=state)


def in_browser(steps, **options):
    """Returns `steps(page)`. Options go to `new_context`."""
    # Playwright allows one of itself to a thread, and the browser tests may hold this one's.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_in_browser, steps, options).result()


def stored(page):
    return page.evaluate("({...localStorage})")


def _in_browser(steps, options):
    with sync_playwright() as playwright:
        path = headless_chromium() or playwright.chromium.executable_path
        need(Path(path).exists(), "Chromium")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        return steps(browser.new_context(reduced_motion="reduce", **options).new_page())
