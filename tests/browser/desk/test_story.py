from playwright.sync_api import expect

from games.challenges.actions.entering import enter
from games.fairplay.actions.reviewers import appoint
from games.fairplay.actions.traces import Visit, leave_trace
from tests.browser.checks import assert_accessible
from tests.browser.pages.helpers import assert_sound, names
from tests.browser.table.driver import strike
from tests.desk.support import page_of, play_out, settle, strong_case
from tests.fairplay.support import catch_up
from tests.vectors import WIN_LINE


def give_verdict(desk, key, note):
    expect(desk.locator(".plot svg")).to_have_count(2)
    desk.keyboard.press(key)
    desk.keyboard.type(note)
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("heading", name="The desk is clear")).to_be_visible()


def take_next_case(desk):
    desk.goto("/privacy/")
    desk.get_by_role("link", name="1 case waiting").click()
    desk.get_by_role("button", name="Take the next case").click()


def test_a_cheat_is_disqualified_appeals_and_gets_the_rank_back(new_page, daily, make_user):
    rita, eve, ada = (make_user(name) for name in ("rita", "eve", "ada"))
    appoint(rita)
    play_out(daily, ada, WIN_LINE[:1])
    enter(daily, make_user("scout"))
    play_out(daily, eve, WIN_LINE)
    for entry in daily.entries.exclude(player=ada):
        leave_trace(entry, Visit("one laptop", "192.0.2.1"))
    catch_up()

    watcher = new_page(ada)
    watcher.goto(f"/challenges/{daily.public_id}/")
    expect(watcher.locator("live-board[data-live]")).to_be_visible()
    expect(names(watcher)).to_have_text(["eve", "ada"])
    expect(watcher.get_by_role("link", name="Decisions")).to_have_count(0)
    watcher.get_by_role("button", name="Report a game or a name").click()
    expect(watcher.get_by_role("option")).to_have_text(["Choose a name", "eve"])
    watcher.get_by_role("combobox", name="Player").select_option("eve")
    watcher.get_by_label("Anything to add?").fill("Won in no time.")
    assert_accessible(watcher)
    watcher.get_by_role("button", name="Send report").click()
    watcher.get_by_role("button", name="Close").click()

    desk = new_page(rita)
    take_next_case(desk)
    expect(desk.get_by_text("faster than hands allow")).to_be_visible()
    expect(desk.get_by_text("shows once the deal has settled")).to_be_visible()
    expect(desk.get_by_role("heading", name="Sealed until")).to_be_visible()
    give_verdict(desk, "d", "Does as a bot does.")
    expect(names(watcher)).to_have_text(["ada"])

    player = new_page(eve)
    player.goto("/privacy/")
    player.get_by_role("link", name="Read the decision").click()
    expect(player.get_by_role("link", name="Decisions")).to_be_visible()
    assert_accessible(player)
    player.get_by_label("Think this is a mistake?").fill("I am just quick.")
    player.get_by_role("button", name="Send appeal").click()
    expect(player.get_by_text("waiting for a reviewer")).to_be_visible()

    take_next_case(desk)
    expect(desk.get_by_text("I am just quick.")).to_be_visible()
    give_verdict(desk, "g", "Benefit of the doubt.")
    expect(names(watcher)).to_have_text(["eve", "ada"])
    player.reload()
    expect(player.get_by_text("Your appeal succeeded.")).to_be_visible()


def test_the_charts_steer_a_replay_that_hides_nothing(new_page, dailies, make_user, clock):
    rita, eve = make_user("rita"), make_user("eve")
    appoint(rita)
    play_out(dailies[1], eve)
    entry = play_out(dailies[0], eve, WIN_LINE[:10])
    settle(clock)
    desk = new_page(rita)
    desk.goto(page_of(strong_case(entry)))
    expect(desk.locator(".is-veiled[data-card$=S]")).to_have_count(44)

    charts = desk.get_by_role("slider", name="Move")
    charts.click()
    expect(desk.locator("#place")).to_have_text("Move 5 of 10")
    desk.keyboard.press("End")
    expect(desk.locator(".is-veiled")).to_have_count(entry.hidden)
    assert entry.hidden < 44
    assert_sound(desk)

    strike(desk, "\N{CYRILLIC SMALL LETTER I}", "KeyB")
    desk.keyboard.type("Half a thought")
    desk.get_by_role("link", name="2 suits").click()
    expect(desk.get_by_role("heading", name="2 suits")).to_be_visible()
    expect(desk.get_by_label("Note for the log")).to_have_value("Half a thought")
    expect(desk.get_by_role("radio", name="Bar")).to_be_checked()


def test_a_replay_can_be_reported_and_a_refusal_keeps_the_comment(
    new_page, daily, make_user, clock
):
    entry, ada = play_out(daily, "eve"), make_user("ada")
    settle(clock)
    page = new_page(ada)
    page.goto(f"/games/{entry.game.public_id}/replay/")
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Report").click()
    page.get_by_label("The username is offensive").check()
    page.get_by_label("Anything to add?").press_sequentially("Say it aloud.")

    page.context.set_offline(True)
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("Thank you.")).to_be_visible()
    assert list(entry.reports.values_list("reason", "comment")) == [("username", "Say it aloud.")]
