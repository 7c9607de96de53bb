"""A browser's window, used through WebDriver as a player would use it."""

import os
from pathlib import Path

from django.conf import settings
from django.test import Client
from selenium.common import JavascriptException, NoSuchFrameException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from games.engine import Move, parse_action
from tests.browser.table.driver import POINTS, UNTIL

# With the browser's toolbars.
PHONE = (375, 812)
LAPTOP = (1280, 800)
PATIENCE_SECONDS = 30

# What a script gets from Firefox and from WebKit when its page is left.
_MID_NAVIGATION = (JavascriptException, NoSuchFrameException)

# The middle of the control with these words, once nothing lies over it.
_REACH = """(words) => {
  for (const control of document.querySelectorAll("a, button, label, summary")) {
    if (!(control.ariaLabel ?? control.textContent).trim().startsWith(words)) continue;
    if (control.closest("dialog[open]")) control.scrollIntoView({block: "center"});
    const {x, y, width, height} = control.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (width && control.contains(document.elementFromPoint(...middle))) return middle;
  }
}"""


class Window:
    def __init__(self, driver, engine, site):
        self.driver = driver
        self.engine = engine
        self.site = site

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, function, *arguments):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.03, _MID_NAVIGATION)
        return wait.until(lambda _: self.run(function, *arguments), f"{function} {arguments}")

    def resize(self, size):
        self.driver.set_window_size(*size)
        self.until("(width) => innerWidth === width", size[0])
        # The table is laid out again at the end of the next frame.
        self.run("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def log_in(self, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        self.visit("/privacy/")
        self.driver.add_cookie({"name": name, "value": client.cookies[name].value})

    def visit(self, address):
        self.driver.get(self.site + address)
        self.until("() => document.readyState === 'complete'")

    def reach(self, words):
        return self.run(_REACH, words)

    def press(self, words):
        self.tap(self.until(_REACH, words))

    def tap(self, *points):
        """WebKitGTK turns a finger into a mouse."""
        finger = ActionBuilder(self.driver, PointerInput("touch", "finger"), duration=0)
        for x, y in points:
            finger.pointer_action.move_to_location(x, y).pointer_down().pointer_up()
        finger.perform()

    def drag(self, start, end):
        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(*start).pointer_down()
        mouse.pointer_action.move_to_location(*end).pointer_up()
        mouse.perform()

    def play(self, actions, by):
        """Plays each action by "drag" or "tap", and waits until the server has stored it."""
        first = int(self.until("() => document.getElementById('table')?.dataset.seq")) + 1
        for seq, action in enumerate(actions, first):
            move = parse_action(action)
            if isinstance(move, Move):
                getattr(self, by)(*self.run(POINTS, list(move)))
            else:
                self.until("() => !document.querySelector('#tableau [aria-disabled]')")
                self.press("Pile")
            self.run(f"(seq) => ({UNTIL})(['seq', seq]).then(() => ({UNTIL})(['unsaved', 0]))", seq)

    def photograph(self, name):
        """Into the folder that SCREENSHOTS names, if any."""
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            width = self.run("() => innerWidth")
            self.driver.save_screenshot(Path(folder, f"{name}-{width}-{self.engine}.png"))
