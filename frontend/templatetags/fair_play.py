"""Fair play's limits, from the constants that enforce them."""

from django import template

from games.fairplay.actions.reporting import REPORTS_PER_DAY
from games.fairplay.models.cases import MAX_COMMENT

register = template.Library()


@register.inclusion_tag("frontend/fair_play/report.html")
def report_dialog() -> dict[str, object]:
    """Opened by any button with `data-report`, a game's id, and `data-player`."""
    return {"max_comment": MAX_COMMENT, "reports_a_day": REPORTS_PER_DAY}
