from games.leagues.models import MAX_LEAGUES, MAX_MEMBERS
from games.play.errors import Conflict, Forbidden


class NotOwner(Forbidden):
    code = "not_owner"
    detail = "Only the league\N{RIGHT SINGLE QUOTATION MARK}s owner can do that."


class NotMember(Conflict):
    code = "not_member"
    detail = "No other member of this league has that name."


class InactiveMember(Conflict):
    code = "inactive_member"
    detail = "That member\N{RIGHT SINGLE QUOTATION MARK}s account is switched off. Choose another."


class Removed(Forbidden):
    code = "removed"
    detail = "You were removed from this league. To join again, ask its owner for a new link."


class NameBanned(Conflict):
    code = "name_banned"
    detail = "A reviewer has banned that name for this league. Choose another."


class LeagueFull(Conflict):
    code = "league_full"
    detail = f"This league is full: it has {MAX_MEMBERS} members."


class TooManyLeagues(Conflict):
    code = "league_limit"
    detail = f"You can be in at most {MAX_LEAGUES} leagues. Leave one first."
