"""Showing a player's games and statistics."""

from django import template

from frontend.views.seats import LEVELS, Level
from games.play import vault
from games.profiles.statistics import Tally

register = template.Library()


register.filter(vault.public_seed)


@register.filter
def level(suits: int) -> Level:
    return LEVELS[suits]


@register.filter
def duration(seconds: int) -> str:
    """Like 4:07 or 1:04:07."""
    hours, minutes = divmod(seconds // 60, 60)
    lead = f"{hours}:{minutes:02}" if hours else minutes
    return f"{lead}:{seconds % 60:02}"


@register.inclusion_tag("frontend/statistics/totals.html")
def totals(tallies: list[Tally]) -> dict[str, object]:
    """Needs statistics.css."""
    scores = [tally.best_score for tally in tallies if tally.best_score is not None]
    return {
        "games": sum(tally.games for tally in tallies),
        "wins": sum(tally.wins for tally in tallies),
        "best_score": max(scores, default=None),
    }
