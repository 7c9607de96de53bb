"""Shorthand for filling boards and checking pages."""

from django.urls import reverse

from accounts.models import User
from games.challenges.actions.entering import enter
from games.challenges.models import Entry
from games.play.actions.playing import resign
from games.play.players import Player
from tests.browser.checks import assert_accessible, assert_no_sideways_scroll
from tests.fairplay.support import set_eligible
from tests.support import PASSWORD

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}


def finish(challenge, user, **result):
    """Ends a game for the user, then overwrites fields of its result."""
    if isinstance(user, str):
        user = User.objects.create_user(user)
    game, _ = enter(challenge, user)
    resign(Player(user), game.public_id)
    # Off the board while it changes, so that the board's counts stay true.
    set_eligible([game.result.pk], False)
    Entry.objects.filter(result=game.result).update(**result)
    set_eligible([game.result.pk], True)


def names(board):
    return board.locator("tbody bdi")


def assert_sound(page):
    """Accessible on a phone in the light, legible on a desktop in the dark, and never too wide."""
    for size, scheme, *rules in ((PHONE, "light"), (DESKTOP, "dark", "color-contrast")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page, *rules)
        assert_no_sideways_scroll(page)


def log_in(page, username, password=PASSWORD):
    page.goto(reverse("account_login"))
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()
