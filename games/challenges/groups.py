"""The people among whom a board or the standings are ranked."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from accounts.models import User

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class PlayerGroup:
    players: QuerySet[Any, Any] | list[int] | None  # their ids, or None for everyone
    version: int = 0  # grows when they change, if anyone keeps count

    @property
    def is_everyone(self) -> bool:
        return self.players is None

    def narrow(self, rows: QuerySet[Row]) -> QuerySet[Row]:
        return rows if self.is_everyone else rows.filter(player__in=self.players)


EVERYONE = PlayerGroup(None)


def followed_by(user: User) -> PlayerGroup:
    """With the user."""
    return PlayerGroup([user.pk, *user.follows.values_list("followed", flat=True)])
