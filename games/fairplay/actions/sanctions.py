"""What the verdicts that stand do to a player. It is derived afresh, so any can be reversed."""

import secrets

from django.core.exceptions import ValidationError
from django.db.models import Q

from accounts import usernames
from accounts.models import User
from games.challenges.actions.results import refresh_live_boards, set_eligible
from games.challenges.models import Entry
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Appeal, Trace, Verdict

Kind = Verdict.Kind
_BARS = (Kind.BAR, Kind.SUSPEND)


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
    standing = Verdict.objects.standing().filter(entries__in=entries)
    disqualified = set(standing.values_list("entries", flat=True))
    for entry, is_eligible in entries.order_by("challenge").values_list("pk", "eligible"):
        if is_eligible != (deserves := not barred and entry not in disqualified):
            set_eligible(entry, deserves)
    still_barred = standing.filter(kind__in=_BARS).values("entries")
    lifted = Trace.objects.filter(entry__in=entries, left_barred=True)
    lifted.exclude(entry__in=still_barred).update(left_barred=False)


def take_name(player: User) -> None:
    """The old name still logs them in, as they may not know the new one, and nobody can take it."""
    player.former_name = player.former_name or usernames.fold(player.username)
    _rename(player, f"player-{secrets.token_hex(4)}")


def restore_name(player: User, name: str) -> None:
    if player.former_name == usernames.fold(name):
        player.former_name = ""
    _rename(player, name)


def outlive_account(user: User) -> None:
    """Call as an account is deleted: a bar passes to its games, and its words and names go."""
    for bar in user.verdicts.standing().filter(kind__in=_BARS):
        bar.entries.add(*user.entries.all())
        Trace.objects.filter(entry__player=user).update(left_barred=True)
    Appeal.objects.filter(verdict__player=user).update(text="")
    # The one edit that the log allows.
    Verdict._base_manager.filter(player=user).update(old_name="")


def _rename(player: User, name: str) -> None:
    player.username = name
    try:
        player.check_name_is_free()
    except ValidationError as error:
        raise CannotJudge(f"The name {name} is no longer free.") from error
    player.save(update_fields=["username", "former_name"])
    refresh_live_boards(player)
