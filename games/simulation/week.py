"""The demo's past week and today: boards, standings, and a queue to review."""

import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from games.challenges.actions.hosting import TIME_TO_FINISH
from games.challenges.days import local_date, midnight
from games.challenges.models import Challenge
from games.engine import SUIT_COUNTS
from games.fairplay.access import decisions_about
from games.fairplay.actions import judging, reporting, reviewers
from games.fairplay.models import Report, Verdict
from games.simulation import honest
from games.simulation.cast import Part, ProvenDeal, cheating_parts, honest_part, proven_deal
from games.simulation.cheats import Cheat
from games.simulation.league import hold_league
from games.simulation.scripts import duration
from games.simulation.stage import catch_up, clock_at, open_day, perform, simulated_user

REVIEWER = "demo-reviewer"
# Early on a Monday last week has not settled, so the league needs a day of the week before.
PAST_DAYS = 8

_SOLVER_SECONDS = 0.1
_REGULARS = {
    "alder": honest.CAREFUL,
    "birch": honest.EXPLORER,
    "cedar": honest.PEEKER,
    "elm": honest.CASUAL,
    "fir": honest.CAREFUL,
    "hazel": honest.EXPLORER,
    "larch": honest.HINT_TAKER,
    "maple": honest.CASUAL,
    "oak": honest.PEEKER,
}
# By days ago and suits. The day before yesterday has always settled, so its cases show cards.
_CHEATS = {
    (4, 2): [Cheat.INSTANT_BOT],
    (2, 1): list(Cheat),
    (2, 4): [Cheat.PACED_BOT],
    (0, 2): [Cheat.PACED_BOT],
}
_TURNOUT = {(2, 1): len(_REGULARS), (0, 1): 6, (0, 2): 3, (0, 4): 3}
_APPEALED_DAYS_AGO = 4


def appoint_reviewer() -> str:
    """Returns the password."""
    password = secrets.token_urlsafe(9)
    reviewers.appoint(User.objects.create_user(REVIEWER, password=password))
    return password


def play_week(say: Callable[[str], None], random: Random) -> None:
    """On an empty site with a reviewer."""
    now = timezone.now()
    for days_ago in range(PAST_DAYS, -1, -1):
        day = local_date(now) - timedelta(days=days_ago)
        end = min(now, midnight(day + timedelta(days=1)))
        deals = [proven_deal(suits, _SOLVER_SECONDS, random) for suits in SUIT_COUNTS]
        games = sum(
            _play_daily(daily, _parts(days_ago, deal, random), end)
            for daily, deal in zip(open_day(day, deals), deals, strict=True)
        )
        catch_up(min(now, end + TIME_TO_FINISH))
        if days_ago == _APPEALED_DAYS_AGO:
            _disqualify(Cheat.INSTANT_BOT, end + TIME_TO_FINISH)
        say(f"  {day}: {games} games")
    _appeal(Cheat.INSTANT_BOT)
    _report(Cheat.PACED_BOT, by="alder")
    catch_up(now)
    hold_league(User.objects.get(username=REVIEWER), _REGULARS)


def _parts(days_ago: int, deal: ProvenDeal, random: Random) -> list[Part]:
    turnout = _TURNOUT.get((days_ago, deal.suits), 2 if deal.suits == 1 else 1)
    # The first few come most days, and so have streaks.
    names = random.sample(list(_REGULARS)[: turnout + 2], turnout)
    field = [honest_part(name, _REGULARS[name], deal, random) for name in names]
    kinds = _CHEATS.get((days_ago, deal.suits), [])
    return [*field, *cheating_parts(kinds, deal, field, _SOLVER_SECONDS, random)]


def _play_daily(daily: Challenge, parts: list[Part], end: datetime) -> int:
    """One after another, spread over the day. Just after midnight, not all have time to play."""
    slot = (end - daily.opens_at) / len(parts)
    played = 0
    for n, part in enumerate(parts):
        start = daily.opens_at + n * slot
        if start + timedelta(seconds=duration(part.script)) < end:
            perform(daily, part, start)
            played += 1
    return played


def _disqualify(name: str, moment: datetime) -> None:
    player = simulated_user(name)
    with clock_at(moment):
        judging.judge(
            judging.open_case(player),
            User.objects.get(username=REVIEWER),
            Verdict.Kind.DISQUALIFY,
            "Simulated verdict: a whole game in seconds.",
            list(player.entries.values_list("pk", flat=True)),
        )


def _appeal(name: str) -> None:
    player = simulated_user(name)
    verdict = decisions_about(player).get()
    reporting.appeal(player, verdict.public_id, "Simulated appeal: I am just very quick.")


def _report(name: str, by: str) -> None:
    game = simulated_user(name).entries.latest("pk").game
    comment = "Simulated report: every card fell just right."
    reporting.report(simulated_user(by), game.public_id, Report.Reason.CHEATING, comment)
