"""Who is asking: an account, or a guest known only by a key in their session."""

from dataclasses import dataclass

from django.http import HttpRequest
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from accounts.models import User
from games.play.errors import Suspended
from games.play.ids import new_id
from games.play.models import Game, GameQuerySet

GUEST_KEY = "guest"


@dataclass(frozen=True)
class Player:
    user: User | None = None
    guest: str = ""

    @classmethod
    def of(cls, request: HttpRequest | Request) -> "Player":
        if request.user.is_authenticated:
            return cls(user=request.user)
        return cls(guest=request.session.get(GUEST_KEY, ""))

    @classmethod
    def admit(cls, request: HttpRequest | Request) -> "Player":
        """Like `of`, but a stranger becomes a guest, and so gets a session."""
        if not request.user.is_authenticated:
            # Writing the key again renews the session, so a guest who keeps playing keeps it.
            request.session[GUEST_KEY] = request.session.get(GUEST_KEY) or new_id()
        return cls.of(request)

    @classmethod
    def known(cls, request: Request) -> "Player":
        """Like `of`, but a stranger is refused."""
        player = cls.of(request)
        if not player.user and not player.guest:
            raise NotAuthenticated
        return player

    @property
    def games(self) -> GameQuerySet:
        if self.user:
            return Game.objects.filter(player=self.user)
        return Game.objects.of_guests().filter(guest=self.guest)

    def check_not_suspended(self) -> None:
        if self.user and self.user.suspended:
            raise Suspended

    def owns(self, game: Game) -> bool:
        if self.user:
            return game.player_id == self.user.pk
        return bool(self.guest) and game.guest == self.guest
