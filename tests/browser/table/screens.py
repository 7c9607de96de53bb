"""Where things lie on the play page, and what covers what."""

# The screens with the least room to spare.
CRAMPED = [(568, 320), (844, 390), (320, 568)]
PRESS = 44

BOXES = """async (selector) => {
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({visibilityProperty: true}))
    .map((element) => element.getBoundingClientRect().toJSON());
}"""
CARDS = ".tableau-card"
PLAYABLE = ".tableau-card[data-card]:not([data-card=''], .is-pinned)"


def boxes(page, selector):
    found = page.evaluate(BOXES, selector)
    assert found, selector
    return found


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    # The size reaches the page, then the tableau measures itself, and a frame later it draws.
    page.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=list(size))
    boxes(page, "body")


def assert_clear(page, notices, *others):
    width, height = page.viewport_size.values()
    for notice in boxes(page, notices):
        assert 0 <= notice["left"] < notice["right"] <= width
        assert 0 <= notice["top"] < notice["bottom"] <= height
        for box in others:
            across = min(notice["right"], box["right"]) - max(notice["left"], box["left"])
            down = min(notice["bottom"], box["bottom"]) - max(notice["top"], box["top"])
            assert across <= 0 or down <= 0, (width, height, notice, box)


def assert_pressable(page, selector):
    for box in boxes(page, selector):
        assert min(box["width"], box["height"]) >= PRESS, (page.viewport_size, box)


def assert_offer_is_out_of_the_way(page):
    """It moves no card, and covers neither the pile nor a card that can be played."""
    offer = page.locator("#offer")
    for size in CRAMPED:
        resize(page, size)
        cards, (suits,) = boxes(page, CARDS), boxes(page, ".tableau-runs")
        in_columns = [
            card
            for card in boxes(page, PLAYABLE)
            if card["right"] < suits["left"] or card["bottom"] < suits["top"]
        ]
        assert_clear(page, "#offer", *in_columns, *boxes(page, ".tableau-stock, #table .tool"))
        assert_pressable(page, "#offer button")
        offer.evaluate("(offer) => offer.hidden = true")
        assert boxes(page, CARDS) == cards
        offer.evaluate("(offer) => offer.hidden = false")
