"""Daily scores over time, as SVG paths in a box of 100 by 100."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from games.profiles.profile import DailyResult

TOP_SCORE = 1300  # a win in no moves
GRID_SCORES = (400, 800, 1200)
TREND_GAMES = 10
SHORTEST_SPAN = timedelta(days=7)


@dataclass(frozen=True)
class Chart:
    """One suit count's ended games, oldest first."""

    suits: int
    results: list[DailyResult]
    first: date
    last: date

    @property
    def grid(self) -> list[tuple[int, str]]:
        return [(score, _height(score)) for score in GRID_SCORES]

    @property
    def wins(self) -> str:
        return self._dots(result for result in self.results if result.won)

    @property
    def losses(self) -> str:
        return self._dots(result for result in self.results if not result.won)

    @property
    def trend(self) -> str:
        points = (self._point(r.date, self._mean_at(i)) for i, r in enumerate(self.results))
        return "M" + "L".join(points)

    @property
    def recent_mean(self) -> int:
        return self._mean_at(len(self.results) - 1)

    @property
    def best(self) -> int:
        return max(result.score for result in self.results)

    def _mean_at(self, index: int) -> int:
        recent = self.results[max(0, index + 1 - TREND_GAMES) : index + 1]
        return round(sum(result.score for result in recent) / len(recent))

    def _dots(self, results: Iterable[DailyResult]) -> str:
        # A round cap on a line of no length stays round however the box is stretched.
        return "".join(f"M{self._point(result.date, result.score)}h0" for result in results)

    def _point(self, day: date, score: int) -> str:
        return f"{100 * ((day - self.first) / (self.last - self.first)):.1f} {_height(score)}"


def score_charts(results: list[DailyResult], today: date) -> list[Chart]:
    """One for each suit count with an ended game, all over the same dates."""
    ended = [result for result in results if result.ended]
    if not ended:
        return []
    first = min(ended[0].date, today - SHORTEST_SPAN)
    return [
        Chart(suits, [result for result in ended if result.suits == suits], first, today)
        for suits in sorted({result.suits for result in ended})
    ]


def _height(score: int) -> str:
    return f"{100 - 100 * score / TOP_SCORE:.1f}"
