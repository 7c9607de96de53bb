"""The rule sets, and the numbers that they share."""

from enum import StrEnum

COLUMNS = 10
RUNS_TO_WIN = 8
MAX_DEALS = 6  # from the stock, under any rules
UNDO_LIMIT = 60
STARTING_SCORE = 500
RUN_BONUS = 100


class Rules(StrEnum):
    CLASSIC = "classic"
    BICYCLE = "bicycle"

    @property
    def face_down(self) -> int:
        """How many cards lie face down in the opening."""
        return self.tableau_size - COLUMNS

    @property
    def tableau_size(self) -> int:
        """How many cards are laid out at the start. The rest are the stock."""
        return 54 if self is Rules.CLASSIC else 50


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    EXPIRED = "expired"


def score(actions: int, runs: int) -> int:
    return max(0, STARTING_SCORE - actions + RUN_BONUS * runs)
