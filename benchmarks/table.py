"""The play page's first load, and its frame rate with the CPU slowed.

Run it with `python -m benchmarks.table`. It starts a site of its own in a temporary folder.
"""

import argparse
import shutil
import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from tests.harness.stocked import sqlite_site
from tests.services import HOST

SCREENS: dict[str, tuple[ViewportSize, int]] = {
    "phone": ({"width": 360, "height": 640}, 2),
    "laptop": ({"width": 1440, "height": 900}, 1),
}
FRAME_MS = 1000 / 60
DEAL_MS = 700
# For the opening deal to end, and the page to draw the cards that it has not shown yet.
SETTLE_MS = 5000

_RECORD = """() => {
  const times = (window.frameTimes = []);
  const note = (time) => times === window.frameTimes && times.push(time)
    && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""
_STOP = "() => { const times = window.frameTimes; window.frameTimes = null; return times; }"
_LOADED = """() => performance.getEntries()
  .filter((entry) => entry.transferSize).map((entry) => entry.transferSize)"""
# One pointer event a frame. Playwright's own mouse would spend the frames on round trips.
_SWEEP = """async ({x, y, reach}) => {
  for (let frame = 0; frame < 180; frame++) {
    await new Promise(requestAnimationFrame);
    const clientX = x + (reach * (1 - Math.cos(frame / 15))) / 2;
    const clientY = y + 60 * Math.abs(Math.sin(frame / 25));
    dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, buttons: 1, clientX, clientY}));
  }
}"""


@contextmanager
def serve() -> Iterator[str]:
    with sqlite_site() as site:
        yield f"http://{HOST}:{site.serve().port}"


def open_table(browser: Browser, address: str, screen: str) -> Page:
    """A four-suit practice game, in a browser with an empty cache."""
    viewport, scale = SCREENS[screen]
    context = browser.new_context(base_url=address, viewport=viewport, device_scale_factor=scale)
    context.request.get("/accounts/login/")
    token = next(each["value"] for each in context.cookies() if "csrftoken" in each["name"])
    deal = {"suits": 4, "seed": "benchmark"}
    game = context.request.post("/api/v1/games/", data=deal, headers={"X-CSRFToken": token}).json()
    page = context.new_page()
    page.goto(f"/games/{game['id']}/")
    page.wait_for_timeout(SETTLE_MS)
    return page


def frame_gaps(page: Page, activity: Callable[[], object]) -> list[float]:
    page.evaluate(_RECORD)
    activity()
    return [later - earlier for earlier, later in pairwise(page.evaluate(_STOP))]


def deal(page: Page) -> None:
    page.keyboard.press("d")
    page.wait_for_timeout(DEAL_MS)


def measure_dragging(page: Page) -> list[float]:
    """Sweeps the first column's last card to and fro over the others."""
    lanes = [lane.bounding_box() for lane in page.locator(".tableau-lane").all()]
    first, last = lanes[0], lanes[-1]
    assert first is not None
    assert last is not None
    x = first["x"] + first["width"] / 2
    y = page.evaluate(
        """(left) => Math.max(...[...document.querySelectorAll(".tableau-card")]
        .map((card) => card.getBoundingClientRect())
        .filter(({x}) => Math.abs(x - left) < 1).map(({y}) => y + 10))""",
        first["x"],
    )
    page.mouse.move(x, y)
    page.mouse.down()
    path = {"x": x, "y": y, "reach": last["x"] - first["x"]}
    gaps = frame_gaps(page, partial(page.evaluate, _SWEEP, path))
    page.wait_for_selector(".is-carried")
    return gaps


def report(name: str, gaps: list[float]) -> None:
    late = sum(gap > 1.5 * FRAME_MS for gap in gaps)
    print(
        f"  {name}: {1000 / statistics.mean(gaps):.1f} frames a second, "
        f"{late} of {len(gaps)} frames late, longest {max(gaps):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4)
    options = parser.parse_args()
    with serve() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for screen in SCREENS:
            page = open_table(browser, address, screen)
            sizes = page.evaluate(_LOADED)
            print(f"{screen}: first load {sum(sizes) / 1000:.1f} KB in {len(sizes)} requests")
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
            deals = [frame_gaps(page, partial(deal, page)) for _ in range(5)]
            page.wait_for_selector("#table[data-seq='5'][data-unsaved='0']")
            report("dealing", [gap for gaps in deals for gap in gaps])
            report("dragging", measure_dragging(page))
            page.context.close()


if __name__ == "__main__":
    main()
