"""Plays on the table as a person would: through the mouse, a finger or the keys."""

from contextlib import nullcontext

from playwright.sync_api import expect

from games.engine import Move, parse_action

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 800, "height": 500}}

HAS_WORKER = "() => navigator.serviceWorker.controller"

# Waits for the frame that draws the latest position, then finds the cards by where they lie.
POINTS = """async ([source, count, target]) => {
  await new Promise(requestAnimationFrame);
  const lanes = [...document.querySelectorAll(".tableau-lane")]
    .map((e) => e.getBoundingClientRect());
  const tops = [...document.querySelectorAll(".tableau-card:not(.is-buried)")]
    .map((card) => card.getBoundingClientRect())
    .filter(({x, y}) => Math.abs(x - lanes[source].x) < 1 && y < lanes[source].bottom)
    .map(({y}) => y)
    .sort((a, b) => a - b);
  const middle = (lane) => lane.x + lane.width / 2;
  const y = tops.at(-count) + 3;
  return [[middle(lanes[source]), y], [middle(lanes[target]), lanes[target].y + 20]];
}"""

# Playwright's own waits poll, which adds up over a hundred moves.
UNTIL = """([name, value]) => new Promise((resolve, reject) => {
  const table = document.getElementById("table");
  const watcher = new MutationObserver(check);
  const fail = () => reject(new Error(`${name} is ${table.dataset[name]}, not ${value}`));
  const timer = setTimeout(fail, 15000);
  function check() {
    if (Number(table.dataset[name]) !== value) return;
    watcher.disconnect();
    clearTimeout(timer);
    resolve();
  }
  watcher.observe(table, {attributes: true});
  check();
})"""


def strike(page, key, code, modifiers=0):
    """A key as another layout reports it."""
    devtools = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", event)


class Table:
    """The play page open in `page`, which should prefer reduced motion. Taps need `has_touch`."""

    def __init__(self, page):
        self.page = page
        self.root = page.locator("#table")
        self.message = page.locator("#message")
        self.stock = page.get_by_role("button", name="Pile")
        page.wait_for_selector("#table[data-seq]")

    @classmethod
    def open(cls, page, game):
        page.goto(f"/games/{game['id']}/")
        return cls(page)

    def play(self, actions, by="drag"):
        """Play each action by "drag", "tap" or "key", and wait until the server has stored it."""
        for action in actions:
            self.act(action, by)
            self.wait_until_saved()

    def act(self, action, by="drag"):
        """Play one action, and wait only until the table shows it."""
        seq = int(self.page.evaluate("document.getElementById('table').dataset.seq"))
        self.attempt(action, by)
        self.wait_for_seq(seq + 1)

    def wait_for_seq(self, seq):
        self.page.evaluate(UNTIL, ["seq", seq])

    def attempt(self, action, by="drag"):
        move = parse_action(action)
        if isinstance(move, Move):
            {"drag": self._drag, "tap": self._tap, "key": self._type}[by](move)
        elif by == "key":
            self.page.keyboard.press(action[0])
        else:
            button = self.stock if action == "deal" else self.page.locator("#undo")
            button.tap() if by == "tap" else button.click()

    def choose(self, setting, saved=True):
        """Flips a switch or picks a swatch in the menu, and waits for an account to save it."""
        self.page.get_by_role("button", name="Menu").click()
        control = self.page.locator("#settings").get_by_label(setting, exact=True)
        if not control.is_visible():
            self.page.get_by_text("More settings").click()
        with self.page.expect_response("**/me/settings/") if saved else nullcontext():
            control.click()
        self.page.keyboard.press("Escape")

    def touch(self, *steps):
        """Puts fingers down, slides them and lifts them. A step has a point for each finger."""
        devtools = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
        for kind, points in zip(kinds, [*steps, []], strict=True):
            if not points:
                self.page.wait_for_timeout(200)  # Fingers lifted on the move would fling the page.
            touches = [{"x": x, "y": y} for x, y in points]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def wait_until_saved(self):
        self.page.evaluate(UNTIL, ["unsaved", 0])

    def expect_unsaved(self, count):
        expect(self.root).to_have_attribute("data-unsaved", str(count))

    def column(self, name):
        return self.page.locator(".tableau-lane").nth("abcdefghij".index(name))

    def sheet(self, title):
        return self.page.get_by_role("dialog", name=title)

    def points(self, action):
        """Where to take hold of a move's cards, and where to put them."""
        return self.page.evaluate(POINTS, list(parse_action(action)))

    def _drag(self, move):
        start, end = self.points(str(move))
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    def _tap(self, move):
        for point in self.points(str(move)):
            self.page.touchscreen.tap(*point)

    def _type(self, move):
        keyboard = self.page.keyboard
        keyboard.press(str((move.source + 1) % 10))
        for _ in range(self._held() - move.size):
            keyboard.press("ArrowDown")
        keyboard.press(str((move.target + 1) % 10))

    def _held(self):
        return self.page.evaluate(
            "new Promise(requestAnimationFrame)"
            ".then(() => document.querySelectorAll('.is-held').length)"
        )
