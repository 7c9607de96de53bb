"""Waiting for a page's own timers without waiting in real time."""

from contextlib import suppress

from playwright.sync_api import Error, expect

STEP_MS = 2500
STEPS = 60


def open_with_clock(page, address):
    page.clock.install()
    page.goto(address)
    return page


def hurry(page, locator, text):
    """Moves the page's clock on until the text is there."""
    for _ in range(STEPS):
        # The page may be reloading.
        with suppress(AssertionError, Error):
            page.clock.fast_forward(STEP_MS)
            expect(locator).to_contain_text(text, timeout=100)
            return
    expect(locator).to_contain_text(text, timeout=1000)
