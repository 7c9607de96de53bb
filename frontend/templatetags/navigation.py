"""The site's four places, and the pages that belong to each."""

from typing import Any, NamedTuple

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrPromise

register = template.Library()


class Place(NamedTuple):
    name: StrPromise
    # By the first part of their addresses. The first is where the menu leads.
    paths: tuple[str, ...]


PLACES = (
    Place(pgettext_lazy("place", "Play"), ("/", "/practice/", "/records/")),
    Place(_("Learn"), ("/learn/", "/how-to-play/")),
    Place(_("Friends"), ("/friends/", "/leagues/", "/following/")),
    Place(_("Rankings"), ("/rankings/", "/standings/", "/ladder/", "/archive/")),
)


@register.inclusion_tag("frontend/parts/site_nav.html", takes_context=True)
def site_nav(context: template.Context) -> dict[str, Any]:
    """A view whose address does not tell its place gives one of these paths as `place`."""
    path = getattr(context.get("request"), "path", "")
    start = "/".join(path.split("/")[:2]).rstrip("/") + "/" if path else ""
    return {"places": PLACES, "path": path, "current": context.get("place") or start}
