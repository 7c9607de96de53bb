"""What the verdicts that stand do to a player. It is derived afresh, so any can be reversed."""

import secrets

from django.core.exceptions import ValidationError
from django.db.models import Q

from accounts import usernames
from accounts.models import User
from games.challenges.actions import refresh_live_boards, set_ranked
from games.challenges.models import Entry
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Trace, Verdict

Kind = Verdict.Kind


def enforce(verdict: Verdict) -> None:
    """Call when a sanction has been given or reversed, holding its player's lock."""
    affected = Q(pk__in=verdict.entries.values("pk"))
    barred = False
    if player := verdict.player:
        kinds = set(player.verdicts.standing().values_list("kind", flat=True))
        player.suspended = Kind.SUSPEND in kinds
        player.barred = barred = player.suspended or Kind.BAR in kinds
        player.has_notice = True
        player.save(update_fields=["suspended", "barred", "has_notice"])
        affected |= Q(player=player)

    entries = Entry.objects.filter(affected)
    standing = Verdict.objects.standing().filter(kind=Kind.DISQUALIFY, entries__in=entries)
    disqualified = set(standing.values_list("entries", flat=True))
    for entry, is_ranked in entries.order_by("challenge").values_list("pk", "ranked"):
        if is_ranked != (deserves := not barred and entry not in disqualified):
            set_ranked(entry, deserves)


def take_name(player: User) -> None:
    """The old name still logs them in, as they may not know the new one, and nobody can take it."""
    player.former_name = player.former_name or usernames.fold(player.username)
    _rename(player, f"player-{secrets.token_hex(4)}")


def restore_name(player: User, name: str) -> None:
    if player.former_name == usernames.fold(name):
        player.former_name = ""
    _rename(player, name)


def remember_bar(user: User) -> None:
    """Call as an account is deleted, so that its bar lasts as long as its traces do."""
    if user.barred:
        Trace.objects.filter(entry__player=user).update(left_barred=True)


def _rename(player: User, name: str) -> None:
    player.username = name
    try:
        player.check_name_is_free()
    except ValidationError as error:
        raise CannotJudge(f"The name {name} is no longer free.") from error
    player.save(update_fields=["username", "former_name"])
    refresh_live_boards(player)
