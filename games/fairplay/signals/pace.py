"""Pace: faster than hands allow, machine-even timing, or no pause after new cards.

On a bad connection a browser queues moves and sends them in a burst, but it cannot queue past
a card that it has not been shown. So time is measured only from one new card onwards, by the
server's clock: delays can lengthen such a span and never shorten it.
"""

from collections.abc import Iterator
from statistics import median, quantiles
from typing import NamedTuple

from games.engine import Command, Move
from games.fairplay.signals.log import Log, Reading, Turn
from games.fairplay.signals.played import play_through
from games.fairplay.signals.thresholds import Thresholds

_FEWEST_LOOKS = 4


class _Span(NamedTuple):
    """The turns after a new card, up to the one that shows the next."""

    shown_by: Turn
    turns: list[Turn]

    @property
    def pause(self) -> float:
        return self.turns[0].at - self.shown_by.at

    @property
    def seconds_a_move(self) -> float:
        return (self.turns[-1].at - self.shown_by.at) / sum(map(_is_chosen, self.turns))


def pace(log: Log, thresholds: Thresholds) -> Reading:
    """The value is the seconds that a typical move took."""
    spans = [span for span in _spans(log) if _is_chosen(span.turns[0])]
    if len(spans) < max(2, thresholds.pace_samples):
        return Reading(False, 0, "Too few moves were made without a hint to judge the pace.")

    speed = median(span.seconds_a_move for span in spans)
    low, pause, high = quantiles((span.pause for span in spans), n=4, method="inclusive")
    looks = [span.pause for span in spans if span.shown_by.action is Command.DEAL]

    findings = []
    if speed < thresholds.pace_seconds:
        findings.append(f"A typical move took {speed:.2f} seconds, faster than hands allow.")
    if high - low < thresholds.pace_spread * pause:
        findings.append(
            f"The timing was as even as a machine's: half of {len(spans)} pauses after "
            f"a new card lasted from {low:.2f} to {high:.2f} seconds."
        )
    if len(looks) >= _FEWEST_LOOKS and median(looks) < thresholds.pace_look_seconds:
        findings.append(
            f"Play went on {median(looks):.2f} seconds after a typical deal, "
            "too soon to have read the new cards."
        )
    sentence = " ".join(findings) or f"A typical move took {speed:.1f} seconds."
    return Reading(bool(findings), round(speed, 3), sentence, detail={"pauses": len(spans)})


def _spans(log: Log) -> Iterator[_Span]:
    shown_by: Turn | None = None
    turns: list[Turn] = []
    for played in play_through(log):
        turns.append(played.turn)
        if played.showed:
            if shown_by:
                yield _Span(shown_by, turns)
            shown_by, turns = played.turn, []
    if shown_by and turns:
        yield _Span(shown_by, turns)


def _is_chosen(turn: Turn) -> bool:
    """Undos, deals and hinted moves need no aim: each is one key, which can be held down."""
    return isinstance(turn.action, Move) and not turn.hinted
