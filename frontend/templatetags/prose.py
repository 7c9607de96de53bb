from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def code_spans(text: str) -> SafeString:
    """Escapes the text, and sets what lies between backticks as code."""
    parts = (
        [format_html("<code>{}</code>", part) if index % 2 else part]
        for index, part in enumerate(text.split("`"))
    )
    return format_html_join("", "{}", parts)
