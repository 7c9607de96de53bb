"""Which board a result is on, and which part of it."""

from enum import StrEnum

from django.db.models import IntegerChoices, Q


class Division(IntegerChoices):
    """Within a board, every result of one division ranks above every result of the next."""

    PEOPLE = 0
    ASSISTED = 1  # by more than the free hints
    BOTS = 2
    ASSISTED_BOTS = 3

    @classmethod
    def of(cls, *, bot: bool, assisted: bool = False) -> "Division":
        return cls(2 * bot + assisted)

    @property
    def assisted(self) -> bool:
        return self in (Division.ASSISTED, Division.ASSISTED_BOTS)

    @property
    def earns_points(self) -> bool:
        return self is Division.PEOPLE

    @property
    def board(self) -> "BoardName":
        return BoardName.BOTS if self >= Division.BOTS else BoardName.OVERALL


UNASSISTED = [division for division in Division if not division.assisted]


class BoardName(StrEnum):
    OVERALL = "overall"
    PURE = "pure"
    BOTS = "bots"

    @property
    def holds(self) -> Q:
        """Of entries, and of buckets. Ranges, so that the board's index still gives the order."""
        return {
            BoardName.OVERALL: Q(division__lt=Division.BOTS),
            BoardName.PURE: Q(division=Division.PEOPLE, pure=True),
            BoardName.BOTS: Q(division__gte=Division.BOTS),
        }[self]
