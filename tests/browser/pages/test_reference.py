import pytest
from playwright.sync_api import expect

from games.play.models import Game
from tests.browser.checks import assert_no_sideways_scroll
from tests.browser.pages.helpers import PHONE


@pytest.mark.slow
def test_the_api_reference_tries_its_example_with_no_other_host(new_page, site, ada):
    page = new_page(ada.user, viewport=PHONE)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")

    page.get_by_text("Start a practice game").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text('"seed": "example"')
    assert Game.objects.get().player == ada.user
    assert_no_sideways_scroll(page)
    assert [url for url in asked if not url.startswith(site)] == []
    assert page.errors == []
