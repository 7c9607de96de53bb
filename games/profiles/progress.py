"""Whether a player is getting better, and at what they could."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from django.db.models import ExpressionWrapper
from django.db.models.fields import BooleanField
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.challenges.days import local_date, midnight
from games.play.models import Game, GameQuerySet
from games.play.players import Player
from games.profiles.statistics import WON, counted_deleted_games, counted_games
from games.reviews.reasons import Theme
from games.standings.periods import Period

WEEKS = 52
GAMES_FOR_THEMES = 50
EXAMPLES = 3
# A trend compares the latest games with as many before them.
FEWEST_FOR_A_TREND, MOST_FOR_A_TREND = 10, 30
CONFIDENCE = 2.5  # standard errors, since a player looks again after every game
FEWEST_CHOICES = 5  # for a game's accuracy to say anything of its player


class Week(NamedTuple):
    starts: date
    games: int
    wins: int
    accuracy: int | None


class Example(NamedTuple):
    game: Game
    seq: int


class Habit(NamedTuple):
    theme: Theme
    times: int
    examples: list[Example]  # the latest first


class Trend(NamedTuple):
    games: int  # in each half
    before: int
    now: int
    is_clear: bool


class Progress(NamedTuple):
    weeks: list[Week]  # the latest first, without those that had no game
    habits: list[Habit]  # the commonest first
    trend: Trend | None
    games_needed: int  # for a trend


class _Played(NamedTuple):
    at: datetime
    won: bool
    accuracy: int | None = None
    choices: int | None = None


def progress_of(player: Player, suits: int | None) -> Progress:
    """It counts the games that the player's statistics do."""
    since = midnight(_monday(timezone.now()) - timedelta(weeks=WEEKS - 1))
    games = counted_games(player).annotate(at=Coalesce("ended_at", "last_action_at"))
    games = games.filter(at__gte=since).order_by("-at", "-pk")
    deleted = counted_deleted_games(player).filter(counts_from__gte=since)
    if suits:
        games, deleted = games.filter(deal__suits=suits), deleted.filter(suits=suits)
    won = ExpressionWrapper(WON, BooleanField())
    rows = games.values_list("at", won, "grade__accuracy", "grade__choices")
    gone = deleted.values_list("counts_from", "won")
    played = [_Played(*row) for row in (*rows, *gone)]
    figures = [each.accuracy or 0 for each in played if (each.choices or 0) >= FEWEST_CHOICES]
    needed = max(2 * FEWEST_FOR_A_TREND - len(figures), 0)
    trend = None if needed else _trend(figures)
    return Progress(_weeks(played), _habits(games, player), trend, needed)


def _monday(moment: datetime) -> date:
    return Period.WEEK.around(local_date(moment))[0]


def _weeks(played: Sequence[_Played]) -> list[Week]:
    by_week = defaultdict(list)
    for game in played:
        by_week[_monday(game.at)].append(game)
    return [
        Week(starts, len(games), sum(bool(game.won) for game in games), _accuracy(games))
        for starts, games in sorted(by_week.items(), reverse=True)
    ]


def _accuracy(games: Sequence[_Played]) -> int | None:
    """By their choices, so that a game that was ended at once counts for little."""
    weights = [game.choices or 0 for game in games]
    return round(fmean([game.accuracy or 0 for game in games], weights)) if any(weights) else None


def _trend(latest_first: Sequence[int]) -> Trend:
    games = min(len(latest_first) // 2, MOST_FOR_A_TREND)
    now, before = latest_first[:games], latest_first[games : 2 * games]
    error = hypot(stdev(now), stdev(before)) / sqrt(games)
    is_clear = abs(fmean(now) - fmean(before)) >= max(CONFIDENCE * error, 1)
    return Trend(games, round(fmean(before)), round(fmean(now)), is_clear)


def _habits(games: GameQuerySet, player: Player) -> list[Habit]:
    examples = defaultdict(list)
    graded = games.filter(grade__choices__gt=0).select_related("grade", "deal", "player")
    for game in graded[:GAMES_FOR_THEMES]:
        for mistake in game.grade.mistakes_for(player):
            examples[Theme(mistake["theme"])].append(Example(game, mistake["seq"]))
    habits = (Habit(theme, len(found), found[:EXAMPLES]) for theme, found in examples.items())
    return sorted(habits, key=lambda habit: -habit.times)
