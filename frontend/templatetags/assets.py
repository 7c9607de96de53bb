"""Tags that load a file from static/frontend/."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def stylesheet(path: str) -> str:
    return format_html('<link rel="stylesheet" href="{}">', static(f"frontend/{path}"))


@register.simple_tag
def script(path: str) -> str:
    return format_html('<script type="module" src="{}"></script>', static(f"frontend/{path}"))


@register.simple_tag
def prefetch(path: str) -> str:
    """For a file that the next page needs."""
    return format_html('<link rel="prefetch" href="{}">', static(f"frontend/{path}"))
