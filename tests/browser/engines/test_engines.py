"""What a player sees in Chromium, Firefox and WebKit. One test, as a browser is slow to start."""

import pytest

from tests.browser.engines.window import LAPTOP, PHONE
from tests.browser.pages.helpers import finish
from tests.support import enter, fetch, play
from tests.vectors import WIN_LINE

pytestmark = pytest.mark.slow

_MEASURE = """(dialog) => {
  const box = dialog.getBoundingClientRect();
  const controls = [...dialog.querySelectorAll(".button")].filter((e) => e.offsetHeight);
  const tallest = Math.max(0, ...controls.map((e) => e.offsetHeight));
  const drawn = dialog.offsetHeight;
  dialog.style.bottom = "auto";
  dialog.style.height = "auto";
  const needed = dialog.offsetHeight;
  dialog.style.bottom = dialog.style.height = "";
  const inView = box.x >= 0 && box.y >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
  return {drawn, needed, tallest, inView, sideways: dialog.scrollWidth - dialog.clientWidth};
}"""
_OPEN_DIALOG = "() => document.querySelector('dialog[open]')"
_NO_DIALOG = "() => !document.querySelector('dialog[open]')"
_SHOWS = "(words) => document.body?.innerText.includes(words)"
BESIDE = (4, 300)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own WebKit code
def test_a_player_wins_the_daily_opens_every_dialog_and_logs_out(window, ada, daily):
    finish(daily, "bob")
    deal = WIN_LINE.index("deal")
    game = play(ada, enter(ada, daily), WIN_LINE[: deal - 5])
    window.log_in(ada.user)

    window.resize(LAPTOP)
    window.visit(f"/games/{game['id']}/")
    window.play(WIN_LINE[deal - 5 : deal + 1], by="drag")
    window.photograph("table")
    open_every_dialog(window, "table")

    window.resize(PHONE)
    window.play(WIN_LINE[deal + 1 : deal + 5], by="tap")
    window.photograph("table")
    open_every_dialog(window, "table")
    for presses in (["Menu"], ["Menu", "Help"]):
        for name in presses:
            window.press(name)
        dismiss(window)

    play(ada, fetch(ada, game).json(), WIN_LINE[deal + 5 : -3])
    window.visit(f"/games/{game['id']}/")
    window.play(WIN_LINE[-3:], by="tap")
    window.until(_SHOWS, "1st of 2")
    assert_fits(window, "won")
    assert [move["action"] for move in fetch(ada, game, "moves/").json()["results"]] == WIN_LINE

    window.press("New game, and more")
    window.press("Watch the replay")
    window.until("() => document.querySelector('.replay .tableau-card')")
    window.press("More")
    assert_fits(window, "replay-menu")
    dismiss(window)

    window.visit(f"/challenges/{daily.public_id}/")
    window.until(_SHOWS, "bob")
    open_every_dialog(window, "board")

    assert_follows_a_resize(window, "/records/")
    log_out(window)


def open_every_dialog(window, page):
    """By script, since most are questions that take a setting or many moves to draw."""
    names = window.run("() => [...document.querySelectorAll('dialog')].map(({id}) => id)")
    assert names
    for name in names:
        window.run("(id) => document.getElementById(id).showModal()", name)
        assert_fits(window, f"{page}-{name}")
        window.run("(id) => document.getElementById(id).close()", name)


def assert_fits(window, name):
    dialog = window.until(_OPEN_DIALOG)
    window.photograph(name)
    seen = window.run(_MEASURE, dialog)
    assert seen["drawn"] == pytest.approx(seen["needed"], abs=1), name
    assert seen["tallest"] < 64, name
    assert (seen["inView"], seen["sideways"]) == (True, 0), name


def assert_follows_a_resize(window, address):
    window.resize(LAPTOP)
    window.visit(address)
    window.until(_SHOWS, "Rankings")
    window.resize(PHONE)
    assert window.run("() => document.documentElement.scrollWidth <= innerWidth"), address


def dismiss(window):
    window.until(_OPEN_DIALOG)
    window.tap(BESIDE)
    window.until(_NO_DIALOG)


def log_out(window):
    window.visit("/accounts/logout/")
    window.press("Log out")
    window.until(_SHOWS, "Log in")
