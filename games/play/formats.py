"""The kinds of game, and everything that differs between them.

Code asks a game's format what it allows, and never which kind it is, except to name it.
"""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, Flag, StrEnum, auto

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

# In a challenge, one more makes the game assisted.
FREE_HINTS = 3


class Kind(StrEnum):
    PRACTICE = "practice"
    COPY = "copy"  # made from a record, or by "play on"
    DAILY = "daily"
    FRIENDS = "friends"
    RETRY = "retry"  # a challenge's deal, played again or after it has settled
    LADDER = "ladder"  # against the house, on a deal that nobody else has


class DealKind(Enum):
    OPEN = auto()  # the game's own, and never sealed
    SEALED = auto()  # the game's own, and sealed until it ends
    SHARED = auto()  # a challenge's: as sealed as that is, and it outlives the game


class Audience(Enum):
    """Who may watch a game besides its player. They wait until its deal is no longer sealed."""

    NOBODY = auto()
    LINK_HOLDERS = auto()  # and nobody else hears that it was played
    EVERYONE = auto()  # its player's profile lists it


class Counts(Flag):
    NOTHING = 0
    STATISTICS = auto()
    BOARD = auto()  # the game is ranked: an entry in a challenge
    POINTS = auto()
    STREAK = auto()
    RATING = auto()


@dataclass(frozen=True)
class Format:
    title: StrPromise  # what pages call such a game
    deal_kind: DealKind
    audience: Audience
    counts_toward: Counts
    signals: tuple[str, ...] = ()  # the fair-play checks that read it
    undo: bool = True
    hints: bool = True
    pauses: bool = False  # its clock may be stopped while its player is away
    deletable: bool = False  # by its player
    idle_limit: timedelta | None = None  # left this long without an action, it expires


_ANY_DEAL_SIGNALS = ("pace", "engine_play")
_SHARED_DEAL_SIGNALS = (*_ANY_DEAL_SIGNALS, "foresight", "copied", "too_good", "linked", "returned")

FORMATS = {
    Kind.PRACTICE: Format(
        _("Free play"),
        DealKind.OPEN,
        Audience.NOBODY,
        Counts.STATISTICS,
        pauses=True,
        deletable=True,
    ),
    Kind.COPY: Format(
        _("Free play"), DealKind.OPEN, Audience.NOBODY, Counts.NOTHING, pauses=True, deletable=True
    ),
    Kind.DAILY: Format(
        _("Daily"),
        DealKind.SHARED,
        Audience.EVERYONE,
        Counts.STATISTICS | Counts.BOARD | Counts.POINTS | Counts.STREAK,
        signals=(*_SHARED_DEAL_SIGNALS, "foresight_total", "form"),
    ),
    Kind.FRIENDS: Format(
        _("Challenge"),
        DealKind.SHARED,
        Audience.LINK_HOLDERS,
        Counts.STATISTICS | Counts.BOARD,
        signals=_SHARED_DEAL_SIGNALS,
    ),
    Kind.RETRY: Format(
        _("Free play"),
        DealKind.SHARED,
        Audience.NOBODY,
        Counts.NOTHING,
        pauses=True,
        deletable=True,
    ),
    Kind.LADDER: Format(
        _("Rated game"),
        DealKind.SEALED,
        Audience.EVERYONE,
        Counts.STATISTICS | Counts.RATING,
        signals=_ANY_DEAL_SIGNALS,
        undo=False,
        hints=False,
        idle_limit=timedelta(hours=24),
    ),
}


def counting_toward(what: Counts) -> list[Kind]:
    return [kind for kind, row in FORMATS.items() if what in row.counts_toward]


def shown_to(audience: Audience) -> list[Kind]:
    return [kind for kind, row in FORMATS.items() if row.audience is audience]


def kind_choices() -> list[tuple[str, str]]:
    """A function, so that a new kind needs no migration."""
    return [(kind.value, kind.title()) for kind in Kind]
