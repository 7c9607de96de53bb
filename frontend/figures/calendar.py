"""Up to twelve months of dailies, a square to a day."""

from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from datetime import date

from games.engine import SUIT_COUNTS
from games.profiles.profile import DailyResult

MONTHS = 12


@dataclass(frozen=True)
class CalendarDay:
    number: int
    played: int
    won: int
    is_future: bool

    @property
    def mark(self) -> str:
        if self.won:
            return "swept" if self.won == len(SUIT_COUNTS) else "won"
        if self.played:
            return "played"
        return "future" if self.is_future else "missed"


@dataclass(frozen=True)
class Month:
    first: date
    days: list[CalendarDay]

    @property
    def name(self) -> str:
        return f"{self.first:%B}"

    @property
    def summary(self) -> str:
        """What the squares show, in words."""
        played = ", ".join(str(day.number) for day in self.days if day.played)
        won = ", ".join(str(day.number) for day in self.days if day.won)
        facts = f"played on {played}; won on {won or 'none'}" if played else "not played"
        return f"{self.first:%B %Y}: {facts}"


def past_year(results: list[DailyResult], today: date) -> list[Month]:
    """From the month of the first result to this one."""
    if not results:
        return []
    played = Counter(result.date for result in results)
    won = Counter(result.date for result in results if result.won and not result.assisted)

    def month(index: int) -> Month:
        first = date(index // 12, index % 12 + 1, 1)
        _, length = monthrange(first.year, first.month)
        days = (first.replace(day=number) for number in range(1, length + 1))
        return Month(
            first, [CalendarDay(day.day, played[day], won[day], day > today) for day in days]
        )

    current = today.year * 12 + today.month - 1
    earliest = results[0].date.year * 12 + results[0].date.month - 1
    return [month(index) for index in range(max(earliest, current - MONTHS + 1), current + 1)]
