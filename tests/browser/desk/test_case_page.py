from playwright.sync_api import expect

from games.fairplay.actions import reporting
from games.fairplay.actions.reviewers import appoint
from games.fairplay.models import Assessment, Verdict
from tests.browser.pages.helpers import assert_sound
from tests.browser.table.driver import strike
from tests.desk.support import QUEUE, page_of, play_out, settle, strong_case
from tests.vectors import WIN_LINE


def test_the_charts_steer_a_replay_that_hides_nothing(new_page, dailies, make_user, clock):
    rita, eve = make_user("rita"), make_user("eve")
    appoint(rita)
    play_out(dailies[1], eve)
    result = play_out(dailies[0], eve, WIN_LINE[:10])
    settle(clock)
    desk = new_page(rita)
    desk.goto(page_of(strong_case(result)))
    expect(desk.locator(".is-veiled[data-card$=S]")).to_have_count(44)

    charts = desk.get_by_role("slider", name="Move")
    charts.click()
    expect(desk.locator("#place")).to_have_text("Move 5 of 10")
    desk.keyboard.press("End")
    expect(desk.locator(".is-veiled")).to_have_count(result.hidden)
    assert result.hidden < 44
    assert_sound(desk)

    strike(desk, "\N{CYRILLIC SMALL LETTER I}", "KeyB")
    desk.keyboard.type("Half a thought")
    reporting.report(make_user("ada"), result.game.public_id, "cheating")
    expect(desk.locator("#effects")).to_contain_text("It takes off 2 games")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("alert")).to_contain_text("The reports have changed")
    desk.get_by_role("link", name="2 suits").click()
    expect(desk.get_by_role("heading", name="2 suits")).to_be_visible()
    expect(desk.get_by_label("Note for the log")).to_have_value("Half a thought")
    expect(desk.get_by_role("radio", name="Bar")).to_be_checked()
    expect(desk.locator("#effects")).to_contain_text("It takes off 2 games")
    desk.get_by_role("button", name="Decide").click()
    expect(desk).to_have_url(QUEUE)


def test_a_verdict_waits_for_its_effects_and_a_mark_shows_the_programs_move(
    new_page, dailies, make_user, clock
):
    rita, eve = make_user("rita"), make_user("eve")
    appoint(rita)
    result, _ = play_out(dailies[0], eve, WIN_LINE[:2]), play_out(dailies[1], eve)
    settle(clock)
    choices = {"real": 2, "nearest": "master", "agreed": [0], "differed": [1]}
    Assessment.objects.filter(pk=result.pk).update(choices=choices, secret_advice={1: "deal"})
    desk = new_page(rita)
    desk.goto(page_of(strong_case(result)))
    for words in ("That is just what Master would do.", "Instead, Master would deal."):
        desk.get_by_role("button", name="Next marked move").click()
        expect(desk.locator("#beside")).to_have_text(words)

    desk.get_by_role("button", name="All listed").click()
    held = []
    desk.route("**/effects/", lambda route: held.append(route))
    with desk.expect_request("**/effects/"):
        desk.keyboard.type("dSeen.")
    desk.keyboard.press("Enter")
    expect(desk.locator("#effect")).to_contain_text("Nothing is decided yet")
    held.pop().continue_()
    expect(desk.locator("#effects")).to_contain_text("It takes off 2 games")
    assert not Verdict.objects.exists()
    desk.keyboard.press("Enter")
    expect(desk).to_have_url(QUEUE)
    assert Verdict.objects.get().results.count() == 2


def test_a_replay_can_be_reported_and_a_refusal_keeps_the_comment(
    new_page, daily, make_user, clock
):
    result, ada = play_out(daily, "eve"), make_user("ada")
    settle(clock)
    page = new_page(ada)
    page.goto(f"/games/{result.game.public_id}/replay/")
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Report").click()
    page.get_by_label("The username is offensive").check()
    page.get_by_label("Comment (optional)").press_sequentially("Say it aloud.")

    page.context.set_offline(True)
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("Thank you.")).to_be_visible()
    assert list(result.reports.values_list("reason", "comment")) == [("username", "Say it aloud.")]
