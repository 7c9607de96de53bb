import pytest

from scripts.programs import find
from tests.browser.conftest import missing
from tests.browser.engines import launch
from tests.browser.engines.window import Window

NEEDS = {
    "chromium": ("chromium", "chromedriver"),
    "firefox": ("firefox", "geckodriver"),
    "webkit": ("WebKitWebDriver", "Xvfb"),
}


@pytest.fixture(params=NEEDS)
def window(request, site, tmp_path):
    engine = request.param
    for program in NEEDS[engine]:
        if not find(program):
            missing(f"{program} is not installed")
    with getattr(launch, engine)(tmp_path) as driver:
        yield Window(driver, engine, site)
