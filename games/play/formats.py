"""The kinds of game, and everything that differs between them.

Code asks a game's format what it allows, and never which kind it is, except to name it.
"""

from dataclasses import dataclass
from enum import Enum, Flag, StrEnum, auto


class Kind(StrEnum):
    PRACTICE = "practice"
    COPY = "copy"  # made from a record, or by "play on"
    DAILY = "daily"
    FRIENDS = "friends"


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


@dataclass(frozen=True)
class Format:
    title: str
    audience: Audience
    counts_toward: Counts
    shared_deal: bool = False  # a challenge's. A game's own, if sealed, opens as the game ends
    undo: bool = True
    hints: bool = True


FORMATS = {
    Kind.PRACTICE: Format("Practice", Audience.NOBODY, Counts.STATISTICS),
    Kind.COPY: Format("Practice", Audience.NOBODY, Counts.NOTHING),
    Kind.DAILY: Format(
        "Daily",
        Audience.EVERYONE,
        Counts.STATISTICS | Counts.BOARD | Counts.POINTS | Counts.STREAK,
        shared_deal=True,
    ),
    Kind.FRIENDS: Format(
        "Challenge", Audience.LINK_HOLDERS, Counts.STATISTICS | Counts.BOARD, shared_deal=True
    ),
}


def counting_toward(what: Counts) -> list[Kind]:
    return [kind for kind, row in FORMATS.items() if what in row.counts_toward]


def shown_to(audience: Audience) -> list[Kind]:
    return [kind for kind, row in FORMATS.items() if row.audience is audience]


def kind_choices() -> list[tuple[str, str]]:
    """A function, so that a new kind needs no migration."""
    return [(kind.value, kind.title()) for kind in Kind]
