"""Pictures of a few columns of cards."""

from django import template

register = template.Library()


@register.inclusion_tag("frontend/guide/diagram.html")
def diagram(columns: str, label: str) -> dict[str, object]:
    """Columns are split by "|". XX lies face down; "!" after a card lifts it, "?" aims at it."""
    return {"columns": [column.strip() for column in columns.split("|")], "label": label}
