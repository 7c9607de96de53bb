"""Hands a page the viewer's settings, so that it need not ask for them."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from accounts.player_cookie import player_mark
from games.api.table_settings import BACKS, FELTS, with_defaults

register = template.Library()


@register.filter
def table_settings(user: User | AnonymousUser | str) -> dict[str, Any]:
    """A guest has no `account`, and keeps their choices in the browser."""
    account = None
    if isinstance(user, User):
        account = {"player": player_mark(user), "name": user.username, "chosen": user.settings}
    return {"defaults": with_defaults({}), "account": account}


@register.simple_tag
def table_looks() -> dict[str, tuple[str, ...]]:
    return {"felts": FELTS, "backs": BACKS}
