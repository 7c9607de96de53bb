"""Copied line: a long stretch through the same tables as a game that got there first.

Tables are compared, not moves, so padding and reordering lose only the tables that they touch.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.fairplay.signals.log import Reading
from games.fairplay.signals.summaries import Summaries
from games.fairplay.signals.summary import Summary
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
    first: _Meeting
    last: _Meeting


def copied_line(key: int, field: Summaries, thresholds: Thresholds) -> Reading:
    """The value is the moves in the longest shared stretch, leaving out common ground."""
    most, game = 0, field.games[key]
    # Of several games on one line, the one that led most of the way is named.
    for source, _ in field.leaders(key, game).most_common(_SOURCES_TRIED):
        stretches = _stretches(list(_meetings(key, source, field, thresholds)))
        if longest := max(stretches, default=None):
            if longest.moves >= thresholds.copied_moves:
                return _fired(longest, game, field.games[source], source)
            most = max(most, longest.moves)
    return Reading(False, most, "No long stretch is shared with an earlier game.")


def _fired(longest: _Stretch, game: Summary, source: Summary, source_key: int) -> Reading:
    return Reading(
        True,
        longest.moves,
        f"For {longest.moves} moves this game follows another that got there first, "
        "not counting hints, moves that led nowhere, or moves that many players made.",
        source=source_key,
        detail={
            "first": game["seqs"][longest.first.place],
            "last": game["seqs"][longest.last.place],
            "source_first": source["seqs"][longest.first.source_place],
            "source_last": source["seqs"][longest.last.source_place],
        },
    )


def _meetings(
    key: int, source: int, field: Summaries, thresholds: Thresholds
) -> Iterator[_Meeting]:
    game, other = field.games[key], field.games[source]
    places = {table: place for place, table in enumerate(other["tables"])}
    head_start = field.started[key] - field.started[source]
    for place, table in enumerate(game["tables"]):
        if table in places and other["times"][places[table]] < game["times"][place] + head_start:
            common = field.other_lines(table, key, source) >= thresholds.copied_common_lines
            yield _Meeting(place, places[table], common)


def _stretches(meetings: list[_Meeting]) -> Iterator[_Stretch]:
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
            yield _Stretch(moves, first, meeting)
