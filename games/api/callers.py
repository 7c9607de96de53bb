"""Who is behind a request: the player, and the device that they use."""

import secrets
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from accounts.models import User
from accounts.player_cookie import player_mark
from games.fairplay.actions.traces import TRACES_KEPT, Device
from games.learning.actions.learners import adopt_learner
from games.play import quota
from games.play.actions.deleting import adopt_games
from games.play.errors import OtherPlayer
from games.play.ids import new_id
from games.play.players import Player
from plumbing.addresses import address_of
from plumbing.http import set_private_cookie

GUEST_KEY = "guest"

DEVICE_COOKIE = "device"


def player_of(request: HttpRequest | Request) -> Player:
    # Only one move in ten needs it.
    address = cast(str, SimpleLazyObject(lambda: address_of(request)))
    if request.user.is_authenticated:
        return Player(user=request.user, address=address)
    return Player(guest=request.session.get(GUEST_KEY, ""), address=address)


def player_or_new_guest(request: HttpRequest | Request) -> Player:
    """A stranger becomes a guest, and so gets a session."""
    if not (player := player_of(request)).user:
        if not player.guest:
            player.spend_quota(quota.GUEST)
        # Writing the key again renews the session, so a guest who keeps playing keeps it.
        request.session[GUEST_KEY] = player.guest or new_id()
    return player_of(request)


def known_player(request: Request) -> Player:
    """A stranger is refused."""
    player = player_of(request)
    if not player.user and not player.guest:
        raise NotAuthenticated
    return player


def check_same_player(request: Request, mark: object) -> None:
    """`mark` says who dealt a game in this browser. A guest's goes to whoever is logged in."""
    if mark and mark != player_mark(request.user):
        raise OtherPlayer if request.user.is_authenticated else NotAuthenticated


def adopt_guest(request: HttpRequest, user: User, **kwargs: object) -> None:
    """Receives sign-ups and log-ins."""
    if GUEST_KEY in request.session:
        guest = request.session.pop(GUEST_KEY)
        adopt_games(guest, user)
        adopt_learner(guest, user)


def device_of(request: HttpRequest | Request) -> Device:
    key = request.COOKIES.get(DEVICE_COOKIE) or secrets.token_hex(16)
    return Device(key, address_of(request))


def remember_device(response: HttpResponse, device: Device) -> None:
    set_private_cookie(response, DEVICE_COOKIE, device.key, TRACES_KEPT)
