"""A player's name, as the renamings that stand leave it."""

import secrets

from accounts.models import User
from games.challenges.actions.boards import refresh_live_boards
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Verdict
from games.fairplay.models.verdicts import is_neutral


def derive_name(player: User) -> None:
    """They go by their latest name of their own, unless a standing verdict has taken it away."""
    own, taken = "", []
    renamings = player.verdicts.filter(kind=Verdict.Kind.RENAME).select_related("reversal")
    for verdict in renamings.order_by("pk"):
        # An old log may hold a renaming of a neutral name, which is against the same one again.
        own = own if own and is_neutral(verdict.old_name) else verdict.old_name
        taken += [] if verdict.is_reversed else [own]
    if not is_neutral(player.username):
        own = player.username

    player.former_names.all().delete()
    if own not in taken:
        _rename(player, own)
    elif own == player.username:
        _rename(player, f"player-{secrets.token_hex(4)}")
    for name in taken:
        if not User.objects.holding(name).exists():
            player.former_names.create(username=name)


def _rename(player: User, name: str) -> None:
    """A name that sign-up would refuse can come back, as its player had it before."""
    if name == player.username:
        return
    player.username = name
    if player.name_is_taken(loosely=False):
        raise CannotJudge(
            f"The name {name} is too like another player's now. "
            "Have an admin give this player another, and then reverse the verdict."
        )
    player.save(update_fields=["username"])
    refresh_live_boards(player)
