"""The demo's past days and today: boards, standings, ratings, and a queue to review."""

import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.challenges.actions.hosting import TIME_TO_FINISH
from games.challenges.days import local_date, midnight
from games.challenges.models import Challenge
from games.coach.levels import PLANNER, Level
from games.engine import SUIT_COUNTS, GameState
from games.fairplay.access import decisions_about
from games.fairplay.actions import judging, reporting, reviewers
from games.fairplay.models import Report, Verdict
from games.profiles.actions import declare_bot
from games.simulation import honest
from games.simulation.cheats import Cheat
from games.simulation.league import hold_league
from games.simulation.players import (
    ProvenDeal,
    ScriptedPlayer,
    cheating_players,
    follower_script,
    honest_player,
    lucky_chooser,
    proven_deal,
)
from games.simulation.scripts import Script, duration
from games.simulation.stage import (
    PREFIX,
    catch_up,
    clock_at,
    open_day,
    perform,
    perform_on_ladder,
    simulated_user,
)

REVIEWER = "demo-reviewer"
BOT = "declared-bot"
HONEST_SUSPECT = "birch"
# Form needs this many, and the league a finished week.
PAST_DAYS = 11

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
_CHEATS: dict[tuple[int, int], list[Cheat]] = {
    (4, 2): [Cheat.INSTANT_BOT],
    (2, 1): [kind for kind in Cheat if kind is not Cheat.CHOOSER],
    (2, 2): [Cheat.FOLLOWER],
    (2, 4): [Cheat.PACED_BOT],
    (0, 2): [Cheat.PACED_BOT],
}
_TURNOUT = {(2, 1): len(_REGULARS), (0, 1): 6, (0, 2): 3, (0, 4): 3}
_APPEALED_DAYS_AGO = 4
# Each plays one ladder game on each of so many of the last days.
_CLIMBERS = {"alder": 10, "elm": 2, Cheat.CHOOSER: 4, Cheat.FOLLOWER: 1, BOT: 1}
# The site's own worker reads the rest, once it is running.
_EXAMINED = Q(player__username=PREFIX + Cheat.FOLLOWER)


def appoint_reviewer() -> str:
    """Returns the password."""
    password = secrets.token_urlsafe(9)
    reviewers.appoint(User.objects.create_user(REVIEWER, password=password))
    return password


def play_past(say: Callable[[str], None], random: Random) -> None:
    """On an empty site with a reviewer."""
    now = timezone.now()
    declare_bot(simulated_user(BOT))
    for days_ago in range(PAST_DAYS, -1, -1):
        day = local_date(now) - timedelta(days=days_ago)
        end = min(now, midnight(day + timedelta(days=1)))
        deals = [proven_deal(suits, _SOLVER_SECONDS, random) for suits in SUIT_COUNTS]
        games = sum(
            _play_daily(daily, _players(days_ago, deal, random), end)
            for daily, deal in zip(open_day(day, deals), deals, strict=True)
        )
        for name in (name for name, days in _CLIMBERS.items() if 0 < days_ago <= days):
            perform_on_ladder(name, 1, partial(_ladder_game, name, random), midnight(day))
            games += 1
        catch_up(min(now, end + TIME_TO_FINISH), _EXAMINED)
        if days_ago == _APPEALED_DAYS_AGO:
            _disqualify(Cheat.INSTANT_BOT, end + TIME_TO_FINISH)
        say(f"  {day}: {games} games")
    _appeal(Cheat.INSTANT_BOT)
    _report(Cheat.PACED_BOT, by="alder", comment="every card fell just right.")
    _report(HONEST_SUSPECT, by="elm", comment="nobody can be this good without help.")
    catch_up(now, _EXAMINED)
    hold_league(User.objects.get(username=REVIEWER), _REGULARS)


def _players(days_ago: int, deal: ProvenDeal, random: Random) -> list[ScriptedPlayer]:
    turnout = _TURNOUT.get((days_ago, deal.suits), 2 if deal.suits == 1 else 1)
    # The first few come most days, and so have streaks.
    names = random.sample(list(_REGULARS)[: turnout + 2], turnout)
    field = [honest_player(name, _REGULARS[name], deal, random) for name in names]
    kinds = _CHEATS.get((days_ago, deal.suits), [])
    players = [*field, *cheating_players(kinds, deal, field, _SOLVER_SECONDS, random)]
    players.append(lucky_chooser(deal, random))
    if days_ago <= 1 and deal.suits == 1:
        players.append(
            ScriptedPlayer(BOT, follower_script(Level.CLUB, deal.opening, 1, random), device=BOT)
        )
    return players


def _ladder_game(name: str, random: Random, opening: GameState) -> Script:
    """Nobody can scout these, so the chooser is on their own."""
    if name in (Cheat.FOLLOWER, BOT):
        return follower_script(PLANNER, opening, 1, random)
    return honest.play_honestly(opening, _REGULARS.get(name, honest.CASUAL), random)


def _play_daily(daily: Challenge, players: list[ScriptedPlayer], end: datetime) -> int:
    """One after another, spread over the day. Just after midnight, not all have time to play."""
    slot = (end - daily.opens_at) / len(players)
    played = 0
    for n, player in enumerate(players):
        start = daily.opens_at + n * slot
        if start + timedelta(seconds=duration(player.script)) < end:
            perform(daily, player, start)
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
            list(player.results.values_list("pk", flat=True)),
        )


def _appeal(name: str) -> None:
    player = simulated_user(name)
    verdict = decisions_about(player).get()
    reporting.appeal(player, verdict.public_id, "Simulated appeal: I am just very quick.")


def _report(name: str, by: str, comment: str) -> None:
    """Of their best daily, or else their latest, so that the desk has a sealed game too."""
    results = simulated_user(name).results.order_by("pk")
    if name == HONEST_SUSPECT:
        results = results.filter(game__deal__sealed=False).order_by("runs", "-moves")
    game, words = results.reverse()[0].game, f"Simulated report: {comment}"
    reporting.report(simulated_user(by), game.public_id, Report.Reason.CHEATING, words)
