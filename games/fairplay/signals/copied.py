"""Copied line: a long stretch through the same tables as a game that got there first.

Tables are compared, not moves, so padding and reordering lose only the tables that they touch.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.fairplay.signals.log import Reading
from games.fairplay.signals.summary import Field
from games.fairplay.signals.thresholds import Thresholds

_SOURCES_TRIED = 3
# Lines that part and meet again within this many moves are still on one stretch.
_LONGEST_DETOUR = 12


class _Meeting(NamedTuple):
    """A table that both lines reach, by its place in each."""

    place: int
    source_place: int
    common: bool


class _Stretch(NamedTuple):
    moves: int
    source: int
    first: _Meeting
    last: _Meeting


def copied_line(key: int, field: Field, thresholds: Thresholds) -> Reading:
    """The value is the moves in the longest shared stretch, leaving out common ground."""
    stretches = [
        stretch
        for source, _ in field.leaders(key).most_common(_SOURCES_TRIED)
        for stretch in _stretches(source, list(_meetings(key, source, field, thresholds)))
    ]
    longest = max(stretches, default=None)
    if longest is None or longest.moves < thresholds.copied_moves:
        moves = longest.moves if longest else 0
        return Reading(False, moves, "No long stretch is shared with an earlier game.")

    game, source = field.games[key], field.games[longest.source]
    return Reading(
        True,
        longest.moves,
        f"For {longest.moves} moves this game follows another that got there first, "
        "not counting hints, wasted moves or what the rest of the field also played.",
        source=longest.source,
        detail={
            "first": game["seqs"][longest.first.place],
            "last": game["seqs"][longest.last.place],
            "source_first": source["seqs"][longest.first.source_place],
            "source_last": source["seqs"][longest.last.source_place],
        },
    )


def _meetings(key: int, source: int, field: Field, thresholds: Thresholds) -> Iterator[_Meeting]:
    game, other = field.games[key], field.games[source]
    places = {table: place for place, table in enumerate(other["tables"])}
    head_start = field.started[key] - field.started[source]
    for place, table in enumerate(game["tables"]):
        if table in places and other["times"][places[table]] < game["times"][place] + head_start:
            common = field.other_lines(table, key, source) >= thresholds.copied_common_lines
            yield _Meeting(place, places[table], common)


def _stretches(source: int, meetings: list[_Meeting]) -> Iterator[_Stretch]:
    """Each stretch as it grows."""
    if not meetings:
        return
    first = meetings[0]
    moves = int(not first.common)
    for before, meeting in pairwise(meetings):
        # The shorter way between two meetings, for the longer one may be padded.
        gap = min(meeting.place - before.place, abs(meeting.source_place - before.source_place))
        if gap > _LONGEST_DETOUR:
            first, moves, gap = meeting, 0, 1
        if not meeting.common:
            moves += gap
            yield _Stretch(moves, source, first, meeting)
