"""A challenge as one visitor finds it."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.dateformat import format as date_format

from accounts.models import User
from games.challenges.divisions import BoardName
from games.challenges.models import Challenge, Entry
from games.coach.levels import MASTER_WINS
from games.engine import Rules
from games.play.models import Game
from plumbing.bidi import isolate


@dataclass(frozen=True)
class Difficulty:
    """How pages present a suit count. `cards` is for show, and no part of any deal."""

    title: str
    motto: str
    suits: str
    cards: str


DIFFICULTIES = {
    1: Difficulty("One suit", "A gentle warm-up", "S", "JS QS KS"),
    2: Difficulty("Two suits", "A fair fight", "SH", "JS QH KS"),
    4: Difficulty("Four suits", "The real thing", "SHCD", "TD JC QH KS"),
}


@dataclass(frozen=True)
class ViewedChallenge:
    challenge: Challenge
    game: Game | None

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[self.challenge.suits]

    @property
    def master_wins(self) -> int:
        """Of 100 fresh deals of its kind."""
        return MASTER_WINS[Rules(self.challenge.deal.rules)][self.challenge.suits]

    @property
    def variant(self) -> str:
        """Like "Two suits" or "Two suits, Bicycle"."""
        rules = self.challenge.deal.rules
        return self.difficulty.title + ("" if rules == Rules.CLASSIC else f", {rules.capitalize()}")

    @property
    def title(self) -> str:
        return isolate(self.challenge.name) or self.variant

    @property
    def occasion(self) -> str:
        """A daily's date, or whose challenge it is. With its variant, if the title is a name."""
        if self.challenge.date:
            return date_format(self.challenge.date, "j F Y")
        host = self.challenge.host
        whose = f"{isolate(host.username)}\N{RIGHT SINGLE QUOTATION MARK}s" if host else "Friend"
        return f"{whose} challenge" + (f" · {self.variant}" if self.challenge.name else "")


def as_viewed_by(challenges: list[Challenge], user: User | AnonymousUser) -> list[ViewedChallenge]:
    entries = _entries_of(user).filter(challenge__in=challenges)
    games = {entry.challenge_id: entry.result.game for entry in entries}
    return [ViewedChallenge(challenge, games.get(challenge.pk)) for challenge in challenges]


def unfinished_challenges(user: User | AnonymousUser) -> list[ViewedChallenge]:
    """The user's games that can still be played, although their challenges have closed."""
    now = timezone.now()
    entries = _entries_of(user).filter(
        ended_at=None, challenge__closes_at__lte=now, challenge__settles_at__gt=now
    )
    ordered = entries.select_related("challenge__deal", "challenge__host").order_by(
        "challenge__suits"
    )
    return [ViewedChallenge(entry.challenge, entry.result.game) for entry in ordered]


def is_regular(user: User | AnonymousUser) -> bool:
    """They have entered a challenge before, and so know its terms."""
    return _entries_of(user).exists()


def own_board(user: User | None) -> BoardName:
    """The one that their games go on, which a page shows unless asked for another."""
    return BoardName.BOTS if user and user.bot else BoardName.OVERALL


def _entries_of(user: User | AnonymousUser) -> QuerySet[Entry]:
    if not user.is_authenticated:
        return Entry.objects.none()
    return user.entries.select_related("result__game", "placing")
