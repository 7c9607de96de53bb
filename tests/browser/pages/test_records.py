from playwright.sync_api import expect

from games.play.models import Game
from tests.browser.pages.helpers import assert_sound

RECORD = '{"suits": 2, "seed": "42", "actions": "deal undo"}'


def test_pasted_text_survives_each_refusal_and_is_then_watched(new_page, ada):
    page = new_page(ada.user)
    page.goto("/records/")
    page.get_by_text("Paste a record instead").click()
    box = page.get_by_label("The text of the record")
    for text, cause in [
        ("", "Choose a file first"),
        ("x" * 530_000, "the limit is 512 KiB"),
        ("hello", "a record is JSON"),
        (RECORD.replace("deal", "<b>"), "Action 1, '<b>'"),
    ]:
        box.fill(text)
        page.get_by_role("button", name="Watch the game").click()
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(box).to_have_value(text)
    assert not Game.objects.exists()

    box.fill(RECORD)
    page.get_by_role("button", name="Watch the game").click()
    expect(page.locator("#place")).to_have_text("0 of 2")


def test_a_guest_chooses_one_game_from_a_utf16_file(new_page):
    page = new_page()
    page.goto("/records/")
    content = f"{RECORD}\n{{broken\n{RECORD.replace('42', '43')}".encode("utf-16")
    file = {"name": "games.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_role("button", name="Play these cards").click()
    choice = page.get_by_label("There are 3 games")
    choice.select_option("2. Cannot be read")
    page.get_by_role("button", name="Play these cards").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    assert_sound(page)

    choice.select_option("3. Two suits, 2 moves, seed 43")
    page.get_by_role("button", name="Play these cards").click()
    page.wait_for_url("**/games/*/", wait_until="commit")
    assert list(Game.objects.values_list("deal__secret_seed", "seq")) == [("43", 0)]
