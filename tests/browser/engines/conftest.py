import pytest

from scripts.installer import tools
from tests.browser.conftest import missing
from tests.browser.engines import launch
from tests.browser.engines.window import Window

NEEDS = {
    "chromium": (tools.CHROMIUM, tools.CHROMEDRIVER),
    "firefox": (tools.FIREFOX, tools.GECKODRIVER),
    "webkit": (tools.WEBKIT, tools.XVFB),
}


@pytest.fixture(params=NEEDS)
def window(request, site, tmp_path):
    engine = request.param
    for tool in NEEDS[engine]:
        if not tool.is_on_system():
            missing(f"{tool.name} is not installed")
    with getattr(launch, engine)(tmp_path) as driver:
        yield Window(driver, engine, site)
