"""The browser that Playwright drives."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.programs import headless_chromium
from tests.harness.skipping import need

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # An emulated GPU and optimized scripts cost more than they save in a page's short life.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--no-opt --no-maglev",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = headless_chromium() or playwright.chromium.executable_path
        need(Path(path).exists(), "Chromium")
        with playwright.chromium.launch(executable_path=path, args=FLAGS) as browser:
            yield browser
