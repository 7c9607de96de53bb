from datetime import timedelta

from playwright.sync_api import expect

from games.reviews.actions.grading import grade_next_game
from tests.browser.front_page import PHONE
from tests.browser.pages.helpers import assert_sound
from tests.support import fetch, play, resign, start_practice


def test_a_result_gains_its_accuracy_and_leads_to_progress_and_an_example(new_page, ada, clock):
    for week in range(3):
        clock.shift(timedelta(weeks=1))
        game = resign(ada, play(ada, start_practice(ada, suits=2, seed=str(week)), ["deal"] * 2))
    page = new_page(ada.user, viewport=PHONE)
    page.goto(f"/games/{game['id']}/")
    grade, ask = page.locator("#ending-grade"), page.get_by_role("button", name="Ask the coach")
    expect(grade).to_have_text("Working out the accuracy…")
    expect(page.locator("#ending-note")).to_contain_text("This was free play")
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    place = ask.bounding_box()

    while grade_next_game():
        pass
    accuracy = fetch(ada, game, "accuracy/").json()["accuracy"]
    expect(grade).to_contain_text(f"Accuracy: {accuracy} of 100")
    assert ask.bounding_box() == place

    page.locator("#ending-more summary").click()
    page.get_by_role("link", name="Your progress").click()
    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(
        ["1", "0", str(accuracy)]
    )
    expect(page.get_by_role("img", name="week by week")).to_be_visible()
    expect(page.get_by_role("heading", name="Dealing too early")).to_be_visible()
    assert_sound(page)

    page.get_by_role("link", name="See move").first.click()
    expect(page.get_by_role("button", name="Make this move")).to_be_in_viewport()
    page.get_by_role("link", name="Back to your progress").first.click()
    page.get_by_role("link", name="Four suits").click()
    page.get_by_role("button", name="Play").click()
    page.wait_for_url("**/games/*/", wait_until="commit")
    assert ada.user.games.latest("pk").deal.suits == 4
