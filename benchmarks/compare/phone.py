"""Chromium with a phone's screen, and none of the flags that make the tests cheaper."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright


@contextmanager
def real_chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def phone(browser: Browser, address: str, **options: Any) -> Iterator[Page]:
    screen = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2}
    with browser.new_context(base_url=address, **screen, **options) as context:
        yield context.new_page()
