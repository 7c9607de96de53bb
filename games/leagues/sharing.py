"""A league's day and its season as a few lines for a chat. They name no card and no move."""

from datetime import date

from django.template.defaultfilters import pluralize
from django.utils.dateformat import format as date_format

from games.challenges.boards import Board
from games.challenges.groups import PlayerGroup
from games.challenges.models import Challenge
from games.challenges.rankings import Row
from games.leagues.models import League
from games.leagues.table import SeasonTable
from games.standings.periods import Period
from plumbing.bidi import isolate

BOARD_LINES = 5
TABLE_LINES = 25


def day_title(league: League, day: date) -> str:
    return f"{isolate(league.name)} · {date_format(day, 'l j F')}"


def day_lines(members: PlayerGroup, dailies: list[Challenge]) -> list[str]:
    """The top of each board among the members. Empty if no member has a result."""
    lines = []
    for daily in dailies:
        board = Board(daily, among=members)
        if rows := board.rows(1, BOARD_LINES):
            lines += [_count(daily.suits, "suit") + ("" if daily.is_settled else ", so far")]
            lines += [_line(row["rank"], row["username"], _result(row)) for row in rows]
            lines += [*_rest(board.count() - len(rows)), ""]
    return lines[:-1]


def season_name(league: League, starts: date) -> str:
    is_month = league.season == Period.MONTH
    return date_format(starts, "F Y") if is_month else f"Week of {date_format(starts, 'j F Y')}"


def season_title(table: SeasonTable) -> str:
    state = "final" if table.is_finished else "so far"
    return f"{isolate(table.league.name)} · {season_name(table.league, table.starts)}, {state}"


def season_lines(table: SeasonTable) -> list[str]:
    """Empty if no member has a result."""
    rows = [row for row in table.rows(1, TABLE_LINES) if row["played"]]
    lines = [_line(row["rank"], row["username"], _count(row["points"], "point")) for row in rows]
    for place in range(min(len(table.champions), len(lines))):
        lines[place] += " · champion 🏆"
    return lines + _rest(sum(total.played > 0 for _, total in table.standing) - len(rows))


def _line(rank: int | None, username: str, result: str) -> str:
    return f"{rank}. {isolate(username)} · {result}"


def _result(row: Row) -> str:
    if row["won"]:
        result = f"won, score {row['score']:,}"
    else:
        result = f"{_count(row['runs'], 'run')}, {row['hidden']} face down"
    return result + (", assisted" if row["assisted"] else "")


def _rest(count: int) -> list[str]:
    return [f"and {count} more"] if count > 0 else []


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"
