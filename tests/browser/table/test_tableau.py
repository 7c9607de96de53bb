"""The card renderer on its own, in a real page."""

from playwright.sync_api import expect

from tests.browser.scripts import replace_script

# Takes the place of the page's script. Column a's last card may go to column c, whatever the rules.
SCRIPT = """
import { Hand } from "./play/hand.js";
import { Keyboard } from "./play/keyboard.js";
import { Tableau } from "./tableau/tableau.js";

const game = JSON.parse(document.getElementById("game").textContent);
const legal = [[[2]], ...Array(9).fill([])];
const tableau = new Tableau(document.getElementById("tableau"), game, legal, { playable: true });
const hand = new Hand(tableau, { announce() {} });
new Keyboard(tableau, hand, { commands: {}, shortcutsOn: () => true });
"""


def test_a_tableau_lights_the_targets_that_it_is_given(new_page, ada, practice):
    page = new_page(ada.user, reduced_motion="no-preference")
    replace_script(page, "frontend/table/main.js", SCRIPT)
    page.goto(f"/games/{practice['id']}/")

    page.keyboard.press("1")

    lit = page.locator(".tableau-card.is-target")
    expect(lit).to_have_count(1)
    expect(lit).to_have_attribute("data-card", practice["columns"][2]["cards"][-1])
