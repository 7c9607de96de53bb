"""Free play and installing, as a visitor with no account finds them."""

import struct

from playwright.sync_api import expect

from games.play.actions.playing import expire
from games.play.models import Game
from tests.browser.pages.helpers import PHONE
from tests.browser.table.driver import Table


def deals():
    return list(
        Game.objects.order_by("pk").values_list("deal__rules", "deal__suits", "deal__secret_seed")
    )


def test_choose_once_then_one_click(new_page, daily):
    page = new_page(viewport=PHONE)
    page.goto("/")
    page.get_by_role("link", name="Change suits").click()
    page.get_by_label("Four suits").check()
    expect(page.get_by_label("Bicycle")).to_be_hidden()
    page.get_by_text("More options").click()
    page.get_by_label("Bicycle").check()
    page.get_by_label("Seed").fill("web")
    page.get_by_role("button", name="Play").click()
    page.wait_for_url("/games/*/")
    first = page.url

    page.go_back()
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("link", name="Continue your game").click()
    page.wait_for_url(first)
    expire(Game.objects.get().pk)
    page.goto("/")
    page.get_by_role("button", name="Play").dblclick()
    expect(page.locator("#table")).to_be_visible()
    typed, random = deals()
    assert typed == ("bicycle", 4, "web")
    assert random[:2] == typed[:2]
    assert random != typed


def test_a_shared_deal_is_one_click_away_and_can_be_resumed(new_page):
    page = new_page()
    page.goto("/practice/?rules=classic&suits=2&seed=42")
    page.get_by_role("button", name="Play these cards").click()
    page.wait_for_url("/games/*/")
    table = page.url
    Table(page).play(["deal"], by="key")
    page.goto("/practice/")
    page.get_by_role("link", name="Continue").click()
    page.wait_for_url(table)
    assert deals() == [("classic", 2, "42")]


def test_the_manifest_is_valid_and_its_icons_are_as_stated(new_page):
    page = new_page()
    page.goto("/how-to-play/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    app = page.request.get(found["url"]).json()
    assert app["display"] == "standalone"
    assert {icon["sizes"] for icon in app["icons"]} == {"192x192", "512x512"}
    for icon in app["icons"]:
        width, height = struct.unpack(">II", page.request.get(icon["src"]).body()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
