"""Daily results over time, as SVG paths in a box of 100 by 100. A better result is higher."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from games.engine import Rules
from games.engine.rules import RUNS_TO_WIN, score
from games.profiles.profile import DailyResult

TOP_SCORE = score(actions=0, runs=RUNS_TO_WIN)
FACE_DOWN = Rules.CLASSIC.face_down
SHORTEST_SPAN = timedelta(days=7)
FEWEST_GAMES = 2


@dataclass(frozen=True)
class DailyResultsChart:
    """One suit count's ended games: wins by score in the top half, and the rest by runs below."""

    suits: int
    results: list[DailyResult]
    first: date
    last: date

    @property
    def scores(self) -> list[int]:
        return [result.score for result in self.results if result.won]

    @property
    def grid(self) -> list[tuple[str, str]]:
        scores = [(intcomma(s), self._score_height(s)) for s in (TOP_SCORE, self._floor)]
        runs = [(_("%(count)s of 8") % {"count": n}, _runs_height(n)) for n in (4, 0)]
        return scores + runs

    @property
    def wins(self) -> str:
        return "".join(self._dot(r, self._score_height(r.score)) for r in self.results if r.won)

    @property
    def losses(self) -> str:
        return "".join(self._dot(r, _loss_height(r)) for r in self.results if not r.won)

    @property
    def _floor(self) -> int:
        return min([1000, *self.scores]) // 100 * 100

    def _score_height(self, score: int) -> str:
        return f"{50 * (TOP_SCORE - score) / (TOP_SCORE - self._floor):.1f}"

    def _dot(self, result: DailyResult, height: str) -> str:
        # A round cap on a tiny line stays round however the box is stretched. WebKit stretches one
        # of no length.
        return f"M{100 * ((result.date - self.first) / (self.last - self.first)):.1f} {height}h.01"


def result_charts(results: list[DailyResult], today: date) -> list[DailyResultsChart]:
    """One for each suit count with games to compare, all over the same dates."""
    ended = [result for result in results if result.ended and not result.assisted]
    first = min([today - SHORTEST_SPAN, *(result.date for result in ended)])
    charts = (
        DailyResultsChart(
            suits, [result for result in ended if result.suits == suits], first, today
        )
        for suits in sorted({result.suits for result in ended})
    )
    return [chart for chart in charts if len(chart.results) >= FEWEST_GAMES]


def _loss_height(result: DailyResult) -> str:
    """Cards turned lift a loss toward the next run, as they do on a board."""
    return _runs_height(result.runs + (FACE_DOWN - result.hidden) / (FACE_DOWN + 1))


def _runs_height(runs: float) -> str:
    return f"{100 - 50 * runs / RUNS_TO_WIN:.1f}"
