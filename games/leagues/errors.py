from games.engine import SpiderError
from games.leagues.models import MAX_LEAGUES, MAX_MEMBERS


class NotOwner(SpiderError):
    code = "not_owner"
    detail = "Only the league\N{RIGHT SINGLE QUOTATION MARK}s owner can do that."
    status = 403


class NotMember(SpiderError):
    code = "not_member"
    detail = "No other member of this league has that name."
    status = 409


class InactiveMember(SpiderError):
    code = "inactive_member"
    detail = "That member\N{RIGHT SINGLE QUOTATION MARK}s account is switched off. Choose another."
    status = 409


class Removed(SpiderError):
    code = "removed"
    detail = "You were removed from this league. To join again, ask its owner for a new link."
    status = 403


class NameBanned(SpiderError):
    code = "name_banned"
    detail = "A reviewer has banned that name for this league. Choose another."
    status = 409


class LeagueFull(SpiderError):
    code = "league_full"
    detail = f"This league is full: it has {MAX_MEMBERS} members."
    status = 409


class TooManyLeagues(SpiderError):
    code = "league_limit"
    detail = f"You can be in at most {MAX_LEAGUES} leagues. Leave one first."
    status = 409
