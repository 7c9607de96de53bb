"""The operator's words about their site. These are built in: no template needs to load them."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SPIDER_SITE_NAME
