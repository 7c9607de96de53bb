"""Why the engine says no.

Messages are shown to players, so they never mention a card the player cannot see.
"""

from typing import ClassVar


def gettext_noop(text: str) -> str:
    """Marks a refusal's words for the catalogue. The API translates them."""
    return text


class SpiderError(Exception):
    """An error with a stable `code` for programs and a `detail` for people."""

    code: ClassVar[str]
    detail: str

    def __init__(self, detail: str | None = None) -> None:
        # A subclass outside the engine may give a lazy translation.
        self.detail = str(self.detail if detail is None else detail)
        super().__init__(self.detail)


class Malformed(SpiderError):
    """The input means nothing, whatever the position."""


class MalformedAction(Malformed):
    code = "malformed_action"
    detail = (
        "An action is 'deal', 'undo' or a move such as 'c3g': "
        "a column from a to j, a count from 1 to 13, and a target column."
    )


class MalformedRecord(Malformed):
    code = "malformed_record"


class Refusal(SpiderError):
    """A well-formed action that the rules do not allow now."""


class NotMovable(Refusal):
    code = "not_movable"
    detail = gettext_noop("Only a run can move: face-up cards of one suit, in order.")


class DoesNotFit(Refusal):
    code = "does_not_fit"
    detail = gettext_noop(
        "A card goes on the next higher card, such as a 6 on a 7, or into an empty column."
    )


class StockEmpty(Refusal):
    code = "stock_empty"
    detail = gettext_noop("The pile has no cards left to deal.")


class EmptyColumn(Refusal):
    code = "empty_column"
    detail = gettext_noop("Fill the empty column before you deal.")


class NothingToUndo(Refusal):
    code = "nothing_to_undo"
    detail = gettext_noop("There is nothing left to undo.")


class GameOver(Refusal):
    code = "game_over"
    detail = gettext_noop("This game has ended.")


class RefusedRecord(MalformedRecord):
    """A record whose action at `seq` is malformed or against the rules, as `cause` says."""

    def __init__(self, seq: int, action: str, cause: SpiderError) -> None:
        super().__init__(f"Action {seq + 1}, {action[:24]!r}: {cause.detail}")
        self.seq, self.action, self.cause = seq, action, cause

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.seq, self.action, self.cause)
