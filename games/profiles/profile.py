"""What anyone may know about a player."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import F

from accounts.models import User
from games.challenges.dailies import today
from games.challenges.days import local_date
from games.challenges.divisions import Division
from games.challenges.models import Entry
from games.ladder.results import RatingHistory, rating_histories
from games.play.errors import NotFound
from games.play.formats import Audience, shown_to
from games.play.models import GameQuerySet
from games.play.players import Player
from games.profiles.statistics import Tally, statistics_of
from games.standings.streaks import Streaks, streaks_of

CALENDAR_DAYS = 371  # 53 weeks


@dataclass(frozen=True)
class DailyResult:
    date: date
    suits: int
    challenge: str
    ended: bool
    won: bool
    assisted: bool
    runs: int
    hidden: int
    score: int
    rank: int | None  # these three are known once the daily has settled
    field: int | None
    points: int | None


@dataclass(frozen=True)
class Profile:
    username: str
    bot: bool
    joined: date
    followed: bool
    streaks: Streaks
    statistics: list[Tally]
    ratings: list[RatingHistory]
    results: list[DailyResult]  # the past year's, oldest first


def find_player(username: str) -> User:
    # PostgreSQL raises an error for NUL.
    user = User.objects.named(username).first() if "\0" not in username else None
    if user is None:
        raise NotFound("There is no such player.")
    return user


def profile_of(user: User, viewer: User | None) -> Profile:
    return Profile(
        username=user.username,
        bot=user.bot,
        joined=local_date(user.date_joined),
        followed=viewer is not None and viewer.follows.filter(followed=user).exists(),
        streaks=streaks_of(user),
        statistics=statistics_of(Player(user), viewer=Player(viewer)),
        ratings=rating_histories(user),
        results=_daily_results(user),
    )


def history_of(player: Player, viewer: Player) -> GameQuerySet:
    """Latest first. Other people see only the ended games of the kinds that are for everyone."""
    games = player.games
    if viewer != player:
        listed = games.filter(kind__in=shown_to(Audience.EVERYONE), ended_at__isnull=False)
        games = listed.exclude(result__eligible=False)
    related = games.select_related(
        "deal", "result__entry__challenge", "result__entry__placing", "result__ladder_game"
    )
    return related.order_by("-started_at", "-pk")


def _daily_results(user: User) -> list[DailyResult]:
    since = today() - timedelta(days=CALENDAR_DAYS)
    entries = Entry.objects.filter(player=user, eligible=True, challenge__date__gt=since)
    rows = entries.order_by("challenge__date", "challenge__suits").values_list(
        "challenge__date",
        "challenge__suits",
        "challenge__public_id",
        "ended_at",
        "won",
        "division",
        "runs",
        "hidden",
        "score",
        F("placing__rank"),
        F("placing__field"),
        F("placing__points"),
    )
    return [
        DailyResult(day, suits, challenge, bool(ended_at), won, Division(division).assisted, *rest)
        for day, suits, challenge, ended_at, won, division, *rest in rows
    ]
