"""Showing a player's games and statistics."""

from collections.abc import Iterable

from django import template
from django.utils import timezone

from frontend.views.seats import LEVELS, Level
from games.play.models import Game
from games.profiles.statistics import Tally

register = template.Library()


@register.filter
def level(suits: int) -> Level:
    return LEVELS[suits]


@register.filter
def duration(seconds: int) -> str:
    """Like 4:07 or 1:04:07."""
    hours, minutes = divmod(seconds // 60, 60)
    lead = f"{hours}:{minutes:02}" if hours else minutes
    return f"{lead}:{seconds % 60:02}"


@register.inclusion_tag("frontend/statistics/tallies.html")
def tally_panels(tallies: list[Tally]) -> dict[str, object]:
    """A panel for each tally, grouped by kind of game. Needs statistics.css."""
    return {"tallies": tallies}


@register.inclusion_tag("frontend/statistics/totals.html")
def totals(tallies: list[Tally]) -> dict[str, object]:
    """Needs statistics.css."""
    scores = [tally.best_score for tally in tallies if tally.best_score is not None]
    return {
        "games": sum(tally.games for tally in tallies),
        "wins": sum(tally.wins for tally in tallies),
        "best_score": max(scores, default=None),
    }


@register.inclusion_tag("frontend/statistics/games.html")
def game_list(games: Iterable[Game], mine: bool = True) -> dict[str, object]:
    """Links to resume or replay. Needs games.css, and ranked games as `history_of` loads them."""
    games = list(games)
    for game in games:
        game.keep_deadline(timezone.now())
    return {"games": games, "mine": mine}
