"""The play page's first load, and its frame rate on a phone's screen with the CPU slowed.

Run it with `python -m benchmarks.table`. It starts a site of its own in a temporary folder.
"""

import argparse
import shutil

from playwright.sync_api import Browser, Page, sync_playwright

from tests.harness.stocked import sqlite_site
from tests.services import HOST

DEAL_MS = 700
# For the opening deal to end, and the page to draw the cards that it has not shown yet.
SETTLE_MS = 5000

_LOADED = """() => performance.getEntries()
  .filter((entry) => entry.transferSize).map((entry) => entry.transferSize)"""
# One pointer event a frame. Playwright's own mouse would spend the frames on round trips.
_SWEEP = """async ({x, y, reach}) => {
  const times = [];
  for (let frame = 0; frame < 180; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    const clientX = x + (reach * (1 - Math.cos(frame / 15))) / 2;
    const clientY = y + 60 * Math.abs(Math.sin(frame / 25));
    dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, buttons: 1, clientX, clientY}));
  }
  return 1000 * (times.length - 1) / (times.at(-1) - times[0]);
}"""


def open_table(browser: Browser, address: str) -> Page:
    """A four-suit practice game, in a browser with an empty cache."""
    phone = {"width": 360, "height": 640}
    context = browser.new_context(base_url=address, viewport=phone, device_scale_factor=2)
    context.request.get("/accounts/login/")
    token = next(each["value"] for each in context.cookies() if "csrftoken" in each["name"])
    deal = {"suits": 4, "seed": "benchmark"}
    game = context.request.post("/api/v1/games/", data=deal, headers={"X-CSRFToken": token}).json()
    page = context.new_page()
    page.goto(f"/games/{game['id']}/")
    page.wait_for_timeout(SETTLE_MS)
    return page


def deal_the_stock(page: Page) -> None:
    for _ in range(5):
        page.keyboard.press("d")
        page.wait_for_timeout(DEAL_MS)
    page.wait_for_selector("#table[data-seq='5'][data-unsaved='0']")


def measure_dragging(page: Page) -> float:
    """Frames a second, while the first column's last card sweeps to and fro over the others."""
    first, *_, last = (lane.bounding_box() for lane in page.locator(".tableau-lane").all())
    x = first["x"] + first["width"] / 2
    y = page.evaluate(
        """(left) => Math.max(...[...document.querySelectorAll(".tableau-card")]
        .map((card) => card.getBoundingClientRect())
        .filter(({x}) => Math.abs(x - left) < 1).map(({y}) => y + 10))""",
        first["x"],
    )
    page.mouse.move(x, y)
    page.mouse.down()
    frame_rate = page.evaluate(_SWEEP, {"x": x, "y": y, "reach": last["x"] - first["x"]})
    page.wait_for_selector(".is-carried")
    return frame_rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4)
    options = parser.parse_args()
    with sqlite_site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = open_table(browser, f"http://{HOST}:{site.serve().port}")
        sizes = page.evaluate(_LOADED)
        print(f"First load: {sum(sizes) / 1000:.1f} KB in {len(sizes)} requests")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
        deal_the_stock(page)
        print(f"Dragging: {measure_dragging(page):.1f} frames a second")


if __name__ == "__main__":
    main()
