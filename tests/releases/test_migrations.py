"""A released migration never changes what it does.

What it does to the schema and to rows is tested on the kept sites. The live code that it borrows is
held still here.
"""

import ast
from pathlib import Path

import pytest

from accounts.usernames import fold, skeleton
from games.engine import GameState, Rules, shuffle
from games.play.history import unfold

ROOT = Path(__file__).parents[2]
OURS = ("accounts", "frontend", "games", "plumbing", "spider_site")
# A new data migration carries its own copy of what it needs.
BORROWED = {
    "accounts.usernames": {"fold", "skeleton"},
    "games.engine": {"GameState", "Rules", "SpiderError"},
    "games.engine.cards": {"parse_cards"},
    "games.play.formats": {"kind_choices"},
    "games.play.history": {"unfold"},
}


def test_migrations_borrow_no_more_live_code():
    """Django itself writes `import module` for a field's class or default, and that is fine."""
    borrowed = {}
    for file in (file for app in OURS for file in (ROOT / app).glob("**/migrations/*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] in OURS:
                borrowed.setdefault(node.module, set()).update(each.name for each in node.names)

    assert borrowed == BORROWED


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("Ian", ("ian", "lan")),
        ("Straße", ("strasse", "strasse")),
        ("\uff2dax_01", ("max_01", "rnax_ol")),
        ("\u0410d\u0430", ("\u0430d\u0430", "ada")),
        ("Zoë", ("zoë", "zoe\u0308")),
    ],
)
def test_a_name_has_the_keys_that_releases_stored(name, keys):
    assert (fold(name), skeleton(name)) == keys


def test_a_long_game_has_the_bookmark_that_releases_stored():
    opening = GameState.start(Rules.CLASSIC, shuffle("42", suits=2))

    _, bookmarks = unfold(opening, ["deal", "undo"] * 249 + ["deal", "a1h"])

    assert bookmarks == {
        500: "JS 2H 5H 7S AS/5S|2S 4S QS 5H 8H/9S 7H|7H 2S AH TH 2H/QH 9H|2S AH 4H 7S TH/8H 6S|"
        "9S 9H AH JH/5S 8H|7S 8H 9H AS/8S QH|3H 6H QS KH/5S KH|AH JS QS TS/KS 3H 2H|"
        "KS 4H 6S 3S/TS TS|3S QS AS 2H/6S 6H\n"
        "4S 3H 8S 4H AS JS JH KS 3H 5H 6H TH 9S TS 4H JH 7S 3S 5S KH "
        "2S 7H 8S 9H KS 9S 6S KH 7H QH JH QH TH 5H 4S 8S 6H 3S 4S JS/\n"
        "10// a1h//"
    }
