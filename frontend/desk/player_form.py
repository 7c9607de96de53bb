"""The chart of a player's form."""

from datetime import date
from typing import NamedTuple

from accounts.models import User
from frontend.figures.trend import Trend, form_trend
from games.fairplay.careers import luck_before
from games.fairplay.readings import thresholds
from games.fairplay.signals.form import form_of

DAILIES_CHARTED = 200
FEWEST_CHARTED = 5


class FormChart(NamedTuple):
    trend: Trend
    days: list[date]  # of each daily charted


def form_chart(player: User, case_pk: int) -> FormChart | None:
    """Of settled dailies, so it tells nothing of a sealed deal."""
    dailies = luck_before(player, case_pk)
    if len(dailies) < FEWEST_CHARTED:
        return None
    by_game = form_of([luck for _, luck in dailies]).by_game[-DAILIES_CHARTED - 1 :]
    days = [day for day, _ in dailies[-DAILIES_CHARTED:]]
    return FormChart(form_trend(by_game, thresholds()), days)
