"""Hands a page the viewer's settings, so that it need not ask for them."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.api.table_settings import BACKS, FELTS, with_defaults

register = template.Library()


@register.filter
def table_settings(user: User | AnonymousUser) -> dict[str, Any]:
    """`chosen` is None for a guest, whose choices are in the browser."""
    return {
        "defaults": with_defaults({}),
        "chosen": user.settings if user.is_authenticated else None,
        "account": user.get_username(),
    }


@register.simple_tag
def table_looks() -> dict[str, tuple[str, ...]]:
    return {"felts": FELTS, "backs": BACKS}
