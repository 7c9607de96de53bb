"""The demo's league."""

from collections.abc import Iterable

from accounts.models import User
from games.challenges.models import Challenge
from games.engine import SUIT_COUNTS
from games.leagues.actions.membership import join, start_league
from games.leagues.actions.seasons import sum_seasons
from games.simulation.stage import clock_at, simulated_user
from games.standings.periods import Period

NAME = "The Simulated Grove"


def hold_league(owner: User, members: Iterable[str]) -> None:
    """Call once the games are played. It dates from the first daily."""
    with clock_at(Challenge.objects.earliest("opens_at").opens_at):
        league = start_league(owner, NAME, list(SUIT_COUNTS), Period.WEEK.value)
        for name in members:
            join(simulated_user(name), league.invite)
    sum_seasons()
