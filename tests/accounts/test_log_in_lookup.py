"""A move reads its log-in by a short cut, and must still notice every change at once."""

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.player_cookie import player_mark
from tests.support import PASSWORD, error_of, play, send, start_practice


def change_password(user):
    user.set_password("another long phrase")
    user.save()


LOGGED_OUT = (401, "not_authenticated")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda user: Session.objects.all().delete(), LOGGED_OUT),
        (
            lambda user: Session.objects.update(expire_date=timezone.now()),
            LOGGED_OUT,
        ),
        (change_password, LOGGED_OUT),
        (lambda user: User.objects.update(is_active=False), LOGGED_OUT),
        (lambda user: User.objects.update(suspended=True), (403, "suspended")),
    ],
    ids=["log-out", "lapse", "password", "switched off", "suspended"],
)
def test_the_very_next_move_is_refused(ada, change, error):
    game = play(ada, start_practice(ada), ["deal"])

    change(ada.user)

    assert error_of(send(ada, game, "undo")) == error


def test_the_answer_that_logs_in_or_out_also_sets_the_player_cookie(client, make_user):
    user, name = make_user("ada"), settings.SPIDER_PLAYER_COOKIE_NAME

    logged_in = client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert logged_in.cookies[name].value == player_mark(user) != player_mark(make_user("bob"))
    assert name not in client.get("/").cookies
    assert client.post("/accounts/logout/").cookies[name]["max-age"] == 0
