"""The table's frames a second on a phone's screen, with the CPU slowed four times."""

from contextlib import ExitStack
from statistics import mean

from playwright.sync_api import Browser, Page

from benchmarks.compare.phone import phone, real_chromium
from benchmarks.compare.sites import Rows
from benchmarks.report import spread
from tests.harness.site import Site

ROUNDS = 5
SLOWDOWN = 4
# For the opening deal to end, and the page to draw the cards that it has not shown yet.
SETTLE_MS = 5000

# Until the tenth card has landed: from the press, and from the frame in which the first sets off.
_DEAL = """async () => {
  const times = [await new Promise(requestAnimationFrame)];
  document.querySelector(".tableau-stock").click();
  while (times.length < 3 || times.at(-1) - times[2] < 510) {
    times.push(await new Promise(requestAnimationFrame));
  }
  return [0, 2].map((first) => 1000 * (times.length - 1 - first) / (times.at(-1) - times[first]));
}"""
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


def measure(sites: list[Site]) -> Rows:
    with ExitStack() as stack:
        addresses = [stack.enter_context(site.serving()).address for site in sites]
        browser = stack.enter_context(real_chromium())
        rounds = [[_play(browser, address) for address in addresses] for _ in range(ROUNDS)]
    for place, work in enumerate(("Dealing, from the press", "Dealing, in flight", "Dragging")):
        rates = [[each[place] for each in site] for site in zip(*rounds, strict=True)]
        yield f"{work}, in frames a second", *map(spread, rates)


def _play(browser: Browser, address: str) -> tuple[float, ...]:
    """Deals out a four-suit game, and then drags a card over the full table."""
    with phone(browser, address) as page:
        page.request.get("/accounts/login/")
        token = next(c["value"] for c in page.context.cookies() if "csrftoken" in c["name"])
        deal = {"suits": 4, "seed": "benchmark"}
        game = page.request.post("/api/v1/games/", data=deal, headers={"X-CSRFToken": token}).json()
        page.goto(f"/games/{game['id']}/")
        page.wait_for_timeout(SETTLE_MS)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        deals = [_deal(page, seq) for seq in range(1, 6)]
        return *map(mean, zip(*deals, strict=True)), _drag(page)


def _deal(page: Page, seq: int) -> list[float]:
    frame_rates = page.evaluate(_DEAL)
    page.wait_for_timeout(1000)
    page.wait_for_selector(f"#table[data-seq='{seq}'][data-unsaved='0']")
    return frame_rates


def _drag(page: Page) -> float:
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
