"""What the operator has set for their site. These are built in: no template needs to load them."""

from datetime import datetime, timedelta, timezone

from django import template
from django.conf import settings
from django.utils import dateformat
from django.utils.translation import gettext as _

from games.challenges import days
from games.challenges.boards import DELETED_PLAYER
from plumbing.bidi import isolate

register = template.Library()
register.filter(days.local_date)
register.filter(isolate)


@register.filter
def is_deleted(username: str) -> bool:
    return username == DELETED_PLAYER


@register.simple_tag
def site_name() -> str:
    return isolate(settings.SPIDER_SITE_NAME)


@register.simple_tag
def site_title() -> str:
    """The name where it stands alone, and "Spider" would not say what the site is."""
    return _("Spider Solitaire") if site_name() == "Spider" else site_name()


@register.simple_tag
def site_contact() -> str:
    """Plain text, or "". A page includes frontend/parts/contact.html."""
    return settings.SPIDER_CONTACT


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.simple_tag
def player_cookie_name() -> str:
    return settings.SPIDER_PLAYER_COOKIE_NAME


@register.simple_tag
def site_midnight() -> str:
    return _("midnight %(zone)s") % {"zone": _zone_name()}


@register.filter
def local_time(moment: datetime) -> str:
    """Such as "7 January 2027 at 14:30 New York time"."""
    local = moment.astimezone(days.zone())
    values = {"date": dateformat.format(local, _("j F Y")), "time": dateformat.format(local, "H:i")}
    return _("%(date)s at %(time)s %(zone)s") % {**values, "zone": _zone_name()}


@register.simple_tag(takes_context=True)
def shut_out(context: template.Context) -> bool:
    """Whether the site is private and this may be a visitor, for whom its links lead nowhere."""
    if not settings.SPIDER_PRIVATE:
        return False
    # In a `failure` there may be no session or database to ask who is here.
    user = None if context.get("failure") else getattr(context.get("request"), "user", None)
    return user is None or not user.is_authenticated


def _zone_name() -> str:
    """Such as "UTC" or "New York time"."""
    name = settings.SPIDER_TIME_ZONE
    if name == "UTC" or name.startswith("Etc/"):
        # These name no place, and their signs mislead: Etc/GMT+5 is UTC-05:00.
        return str(timezone(days.zone().utcoffset(None) or timedelta()))
    return _("%(city)s time") % {"city": name.rpartition("/")[2].replace("_", " ")}
