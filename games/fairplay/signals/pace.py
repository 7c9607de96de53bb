"""Pace: faster than hands allow, machine-even timing, or no pause after new cards.

On a bad connection a browser queues moves and sends them in a burst, but it cannot queue past
a card that it has not been shown. So time is measured only from one new card onwards, by the
server's clock: delays can lengthen such a span and never shorten it.
"""

from collections.abc import Iterator
from statistics import median, quantiles
from typing import NamedTuple

from games.engine import Action, Command, Move
from games.engine.table import Table
from games.fairplay.signals.log import Log, Reading, Turn
from games.fairplay.signals.thresholds import Thresholds

_FEWEST_LOOKS = 4


class _Span(NamedTuple):
    """The turns after a new card, up to the one that shows the next."""

    shown_by: Turn
    turns: list[Turn]
    aimed: list[bool]  # for each turn

    @property
    def pause(self) -> float:
        return self.turns[0].at - self.shown_by.at

    @property
    def seconds_a_move(self) -> float:
        return (self.turns[-1].at - self.shown_by.at) / sum(self.aimed)


def pace(log: Log, thresholds: Thresholds) -> Reading:
    """The value is the seconds that a typical move took."""
    spans = [span for span in _spans(log) if span.aimed[0]]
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


def _spans(log: Log) -> list[_Span]:
    spans: list[_Span] = []
    before = log.opening.table
    for played, is_redo in zip(log.replay(), _redos(log), strict=True):
        if spans:
            spans[-1].turns.append(played.turn)
            spans[-1].aimed.append(not is_redo and _needs_aim(played.turn, before))
        if played.showed:
            spans.append(_Span(played.turn, [], []))
        before = played.table
    return [span for span in spans if span.turns]


def _needs_aim(turn: Turn, table: Table) -> bool:
    """Undos, deals and hinted moves are one key each, and the last joins are one press for all."""
    move = turn.action
    if not isinstance(move, Move) or turn.hinted:
        return False
    source, target = table.columns[move.source].face_up, table.columns[move.target].face_up
    return bool(table.unseen) or not target or target[-1].suit != source[-1].suit


def _redos(log: Log) -> Iterator[bool]:
    """Whether each turn plays an undone action again, which is also one key."""
    undone, redoable = log.unwind().undone, list[Action]()
    for seq, turn in enumerate(log.turns):
        is_redo = redoable[-1:] == [turn.action]
        if seq in undone:
            redoable.append(log.turns[undone[seq]].action)
        else:
            redoable = redoable[:-1] if is_redo else []
        yield is_redo
