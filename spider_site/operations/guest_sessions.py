"""All that a backup keeps of the sessions: which browser is which guest."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts.sessions import DIGEST_LENGTH, SessionStore, stored_key
from games.api.callers import GUEST_KEY


class GuestSession(NamedTuple):
    digest: str  # of the cookie's key
    guest: str
    expires_at: str


def guest_sessions() -> list[GuestSession]:
    """Before an upgrade, the table may still hold the keys themselves."""
    if Session._meta.db_table not in connection.introspection.table_names():
        return []
    found, store = [], SessionStore()
    for row in Session.objects.filter(expire_date__gt=timezone.now()):
        if guest := store.decode(row.session_data).get(GUEST_KEY):
            digest = row.pk if len(row.pk) == DIGEST_LENGTH else stored_key(row.pk)
            found.append(GuestSession(digest, guest, row.expire_date.isoformat()))
    return found


def replace_sessions(guests: Iterable[GuestSession]) -> None:
    store = SessionStore()
    Session.objects.all().delete()
    Session.objects.bulk_create(
        Session(digest, store.encode({GUEST_KEY: guest}), datetime.fromisoformat(expires_at))
        for digest, guest, expires_at in guests
    )
