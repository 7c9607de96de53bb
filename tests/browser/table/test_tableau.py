"""The card renderer on its own, in a real page."""

from playwright.sync_api import expect

# Takes the place of the page's script, and notes what a tableau leaves running.
SCRIPT = """
  import { Gestures } from "./play/gestures.js";
  import { Hand } from "./play/hand.js";
  import { Keyboard } from "./play/keyboard.js";
  import { Tableau } from "./tableau/tableau.js";

  window.calls = [];
  const note = (name, callback) => (...given) => (calls.push(name), callback(...given));
  for (const name of ["ResizeObserver", "MutationObserver"]) {
    window[name] = class extends window[name] {
      constructor(callback) { super(spying ? note(name, callback) : callback); }
    };
  }
  const add = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, callback, options) {
    add.call(this, type, spying ? note(type, callback) : callback, options);
  };
  for (const name of ["setTimeout", "requestAnimationFrame"]) {
    const real = window[name];
    window[name] = (callback, ms) => real(spying ? note(name, callback) : callback, ms);
  }

  let spying = false;
  window.spy = (work) => { spying = true; work(); spying = false; };
  window.game = JSON.parse(document.getElementById("game").textContent);
  window.played = [];
  window.sitDown = (legal) => spy(() => {
    window.tableau = new Tableau(document.getElementById("tableau"), game, legal, {playable: true});
    const hand = new Hand(tableau, { act: (action) => played.push(action), announce() {} });
    new Gestures(tableau, hand);
    new Keyboard(tableau, hand, { commands: {}, shortcutsOn: () => true });
  });
"""

# Column a's last card may go to column c. These targets owe nothing to the rules.
LEGAL = [[[2]], *[[]] * 9]


def open_bare(new_page, ada, game):
    page = new_page(ada.user, reduced_motion="no-preference")
    page.route("**/table/main.js", lambda r: r.fulfill(body=SCRIPT, content_type="text/javascript"))
    page.goto(f"/games/{game['id']}/")
    page.evaluate("(legal) => sitDown(legal)", LEGAL)
    return page


def test_a_tableau_lights_the_targets_that_it_is_given(new_page, ada, practice):
    page = open_bare(new_page, ada, practice)

    page.keyboard.press("1")

    lit = page.locator(".tableau-card.is-target")
    expect(lit).to_have_count(1)
    expect(lit).to_have_attribute("data-card", practice["columns"][2]["cards"][-1])


def test_a_destroyed_tableau_hears_nothing_and_makes_way_for_another(new_page, ada, practice):
    page = open_bare(new_page, ada, practice)
    page.evaluate("""() => spy(() => {
      tableau.mark({aim: 1});
      tableau.destroy();
      calls.length = 0;
    })""")

    page.set_viewport_size({"width": 700, "height": 500})
    page.emulate_media(color_scheme="dark")
    page.evaluate("document.documentElement.toggleAttribute('data-four-colour')")
    page.mouse.click(100, 150)
    page.keyboard.press("1")
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
    assert page.evaluate("calls") == []
    expect(page.locator("#tableau > *")).to_have_count(0)

    page.evaluate("(legal) => sitDown(legal)", LEGAL)
    page.keyboard.type("13")
    assert page.evaluate("played") == ["a1c"]
    expect(page.locator(".tableau-card")).to_have_count(104)
