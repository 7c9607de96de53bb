import pytest

from scripts.programs import find
from tests.browser.engines import launch
from tests.browser.engines.window import Window
from tests.harness.skipping import need

NEEDS = {
    "chromium": ("chromium", "chromedriver"),
    "firefox": ("firefox", "geckodriver"),
    "webkit": ("WebKitWebDriver", "Xvfb"),
}


@pytest.fixture(params=NEEDS)
def window(request, site, tmp_path):
    engine = request.param
    for program in NEEDS[engine]:
        need(find(program), program)
    with getattr(launch, engine)(tmp_path) as driver:
        yield Window(driver, engine, site)
