"""Fair play as players meet it: reports and decisions."""

from django import template

from accounts.models import User
from games.fairplay.access import decisions_about
from games.fairplay.actions.reporting import REPORTS_PER_DAY
from games.fairplay.models.cases import MAX_COMMENT

register = template.Library()


@register.inclusion_tag("frontend/fair_play/report.html")
def report_dialog() -> dict[str, object]:
    """Opened by a button with `data-report`: a game's id beside `data-player`, or else empty."""
    return {"max_comment": MAX_COMMENT, "reports_a_day": REPORTS_PER_DAY}


@register.filter
def has_decisions(user: User) -> bool:
    return decisions_about(user).exists()
