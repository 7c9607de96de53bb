"""Showing a player's games and statistics."""

from datetime import datetime, timedelta
from math import ceil

from django import template
from django.template.defaultfilters import pluralize
from django.urls import reverse

from frontend.views.viewed_challenges import DIFFICULTIES, Difficulty
from games.challenges.divisions import BoardName
from games.engine import Status
from games.play import vault
from games.play.models import Game
from games.results.models import Result

register = template.Library()


register.filter(vault.public_seed)


@register.filter
def difficulty(suits: int) -> Difficulty:
    return DIFFICULTIES[suits]


@register.filter
def duration(seconds: int) -> str:
    """Like 4:07 or 1:04:07."""
    hours, minutes = divmod(seconds // 60, 60)
    lead = f"{hours}:{minutes:02}" if hours else minutes
    return f"{lead}:{seconds % 60:02}"


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}")


@register.filter
def time_left(until: datetime, now: datetime) -> str:
    """Like "9 h 30 min", as site/times.js goes on to write it."""
    hours, minutes = divmod(ceil((until - now) / timedelta(minutes=1)), 60)
    days, hours = divmod(hours, 24)
    parts = {"d": days, "h": hours} if days else {"h": hours, "min": minutes}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)


@register.filter
def outcome(game: Game) -> str:
    """What ranks a game: a win's score, or else its runs and the cards still face down."""
    if game.status is Status.WON:
        return f"{'Won' if game.is_played_in else 'A win'} with a score of {game.score:,}"
    return f"{game.runs} run{pluralize(game.runs)}, {game.hidden} face down"


@register.filter
def board_url(result: Result) -> str:
    """Of the page that ranks it."""
    query = {"board": BoardName.BOTS.value} if result.bot else {}
    if result.game.rated:
        return reverse("ladder", query={"suits": result.game.deal.suits, **query})
    return reverse("challenge", args=[result.entry.challenge.public_id], query=query)
