"""What a chat or a search engine shows for a link to the site."""

from django import template
from django.core.exceptions import DisallowedHost
from django.template.context import Context
from django.templatetags.static import static

from plumbing.addresses import public_url

register = template.Library()


@register.inclusion_tag("frontend/parts/preview.html", takes_context=True)
def preview_addresses(context: Context, with_query: bool = True) -> dict[str, str]:
    """Some error pages have no request, or one to a host that is not ours, and so no address."""
    request = context.get("request")
    if request is None:
        return {}
    try:
        return {
            "page": public_url(request, request.get_full_path() if with_query else request.path),
            "image": public_url(request, static("frontend/site/preview.jpg")),
        }
    except DisallowedHost:
        return {}
