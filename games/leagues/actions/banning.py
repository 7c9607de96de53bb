"""Names that a league may not have, as reviewers' verdicts set them from above."""

import hashlib

from accounts.usernames import fold, skeleton
from games.leagues.actions.membership import lock
from games.leagues.actions.notifying import league_changed
from games.leagues.models import League


def is_banned(league: League, name: str) -> bool:
    return _digest(name) in league.banned_names.values()


def ban(league: League, name: str, stand_in: str) -> None:
    """If the league still has that name, it takes the stand-in. Call within a transaction."""
    league = lock(league)
    league.banned_names[stand_in] = _digest(name)
    if is_banned(league, league.name):
        league.name = stand_in
    league.save(update_fields=["name", "banned_names"])
    league_changed(league.pk)


def lift_ban(league: League, name: str, stand_in: str) -> None:
    """The name comes back, unless it has been erased or the owner has chosen another."""
    league = lock(league)
    del league.banned_names[stand_in]
    if name and league.name == stand_in:
        league.name = name
    league.save(update_fields=["name", "banned_names"])
    league_changed(league.pk)


def _digest(name: str) -> str:
    """The same whatever the case, spacing or look-alikes. It can outlive its giver's words."""
    return hashlib.sha256(skeleton(fold(name)).replace(" ", "").encode()).hexdigest()
