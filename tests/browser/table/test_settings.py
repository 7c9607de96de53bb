"""What the settings change, and where they are kept."""

import json

import pytest
from playwright.sync_api import expect

from games.api.table_settings import BACKS, FELTS
from tests.browser.checks import assert_accessible, assert_no_sideways_scroll
from tests.browser.clock import hurry
from tests.browser.table.driver import PHONE, Table
from tests.support import start_practice

NONE_UNSENT = "() => !Object.keys(localStorage).some((key) => key.includes('-settings:'))"
SETTINGS = "/api/v1/me/settings/"
RELEASED = {"fourColour": True, "shade": True, "sound": False, "askToDeal": True, "shortcuts": True}
# Version 0.2.0 kept an unsent change without the value that it replaced.
LEAVE_AS_RELEASED = """() => {
  const key = "spider:unsent-settings:ada";
  localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), sound: true});
}"""

# The height in pixels of each face-up card's rank, as far as the next card leaves it uncovered:
# the first unbroken band of ink down the left of its picture.
RANK_HEIGHTS = """async () => {
  await new Promise(requestAnimationFrame);
  const images = [...document.querySelectorAll(".tableau-card:not([data-card=''])[data-card] img")];
  await Promise.all(images.map((image) => image.decode()));
  const boxes = images.map((image) => image.getBoundingClientRect());
  return images.map((image, i) => {
    const {x, y, width, height} = boxes[i];
    const covers = boxes.filter((box) => box.x === x && box.y > y).map((box) => box.y - y);
    const fine = 4;
    const pen = new OffscreenCanvas(width * fine, height * fine).getContext("2d");
    pen.drawImage(image, 0, 0, width * fine, height * fine);
    let ink = 0;
    for (let row = 3 * fine; row < Math.min(height, ...covers) * fine; row++) {
      const across = document.documentElement.hasAttribute("data-large-print") ? 0.4 : 0.2;
      const {data} = pen.getImageData(0.06 * width * fine, row, across * width * fine, 1);
      if (data.some((value, at) => at % 4 === 1 && value < 100)) ink++;
      else if (ink) break;
    }
    return ink / fine;
  });
}"""


def chosen(page):
    return page.evaluate(
        """[...document.querySelectorAll("#settings :checked")]
        .map((input) => input.type === "radio" ? input.value : input.name)"""
    )


def test_large_print_is_half_as_tall_again_on_a_tablet(sit, ada, site):
    game = start_practice(ada, suits=4, seed="spider-4")
    table = sit(game, ["deal"] * 5, viewport={"width": 820, "height": 1180})
    usual = table.page.evaluate(RANK_HEIGHTS)
    table.choose("Large print")
    large = table.page.evaluate(RANK_HEIGHTS)

    assert len(usual) == len(large) == 60
    assert min(usual) > 12
    assert min(large) >= 1.5 * max(usual)


def test_settings_follow_the_account_and_two_devices_keep_each_others(sit, practice):
    phone, laptop = sit(practice, **PHONE), sit(practice)
    back = laptop.page.locator(".tableau-card img").first
    web = back.get_attribute("src")
    phone.choose("Blue")
    phone.choose("Show the clock")
    laptop.choose("Waves")
    waves = back.get_attribute("src")
    assert waves != web

    page = laptop.page
    page.goto(f"/games/{practice['id']}/replay/")
    expect(page.locator("html")).to_have_attribute("data-felt", "blue")
    expect(page.locator("#clock")).to_be_hidden()
    expect(back).to_have_attribute("src", waves)


def test_a_change_that_was_not_saved_says_so_and_is_sent_later(sit, practice, ada):
    table = sit(practice)
    table.page.context.set_offline(True)
    table.page.get_by_role("button", name="Menu").click()
    table.page.get_by_role("switch", name="Sound").check()
    warning = table.page.get_by_text("not saved to your account")
    expect(warning).to_be_visible()

    table.page.context.set_offline(False)
    expect(warning).to_be_hidden()
    assert ada.get(SETTINGS).json()["sound"] is True


def test_a_change_made_while_the_server_is_down_outlasts_the_page(sit, practice, ada):
    table = sit(practice)
    page = table.page
    page.route(f"**{SETTINGS}", lambda route: route.fulfill(status=502))
    table.choose("Wine")
    page.clock.install()
    with page.expect_response(f"**{SETTINGS}"):
        page.reload()
    assert "wine" in chosen(page)

    page.unroute(f"**{SETTINGS}")
    hurry(page, page.locator("[data-part=unsaved][hidden]"), "not saved")
    assert ada.get(SETTINGS).json()["felt"] == "wine"
    assert page.evaluate(NONE_UNSENT)


def test_any_page_sends_unsent_changes_but_none_that_another_device_has_overtaken(
    sit, practice, ada
):
    table = sit(practice)
    page = table.page
    page.route(f"**{SETTINGS}", lambda route: route.fulfill(status=503))
    for setting in ("Wine", "Waves"):
        table.choose(setting)
    page.goto("/livez")
    page.unroute(f"**{SETTINGS}")
    page.evaluate(LEAVE_AS_RELEASED)
    ada.put(SETTINGS, {"felt": "blue"}, content_type="application/json")

    page.goto("/privacy/")

    expect(page.get_by_role("alert")).to_contain_text("also changed on another device")
    page.wait_for_function(NONE_UNSENT)
    assert (
        ada.get(SETTINGS).json().items() >= {"felt": "blue", "back": "waves", "sound": True}.items()
    )


def test_a_browsers_settings_stay_a_guests_and_go_to_one_account(new_page, site, ada, bob):
    page = new_page()
    page.goto("/")
    page.evaluate("(text) => localStorage.setItem('spider:settings', text)", json.dumps(RELEASED))
    page.locator("main .button.primary").first.click()
    Table(page).choose("Wine", saved=False)
    page.reload()
    guests = ["wine", "web", "clock", "four_colour", "shade", "ask_to_deal", "shortcuts"]
    assert chosen(page) == guests

    def log_in(player):
        page.context.add_cookies(new_page(player.user).context.cookies())
        return Table.open(page, start_practice(player))

    log_in(ada).choose("Large print")
    page.reload()
    assert chosen(page) == ["large_print", *guests]

    log_in(bob)
    assert chosen(page) == ["green", "web", "clock", "shade", "shortcuts"]


@pytest.mark.slow
def test_every_felt_and_back_is_drawn_and_passes_the_checks(sit, practice):
    table = sit(practice, **PHONE)
    page = table.page
    looks = set()
    for felt, back in zip(FELTS[1:], BACKS[1:], strict=True):
        table.choose(felt.title())
        table.choose(back.title())
        looks.add(page.locator("body").evaluate("(body) => getComputedStyle(body).background"))
        looks.add(page.locator(".tableau-card img").first.get_attribute("src"))
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert_accessible(page, "color-contrast")
    assert len(looks) == 6

    page.get_by_role("button", name="Menu").click()
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_text("More settings").click()
    assert page.locator("#menu").evaluate("(menu) => menu.scrollHeight <= menu.clientHeight")
