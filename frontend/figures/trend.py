"""A value game by game, against fixed rules, as an SVG path in a box of 100 by 100."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from frontend.templatetags.results import level_name
from games.fairplay.signals.thresholds import Thresholds
from games.ladder.results import RatingHistory
from games.ladder.scale import FIRST_RATING, HOUSE_RATINGS
from games.profiles.progress import Week

# So that a first few games are not stretched across the page.
_FEWEST_STEPS = 10


@dataclass(frozen=True)
class Trend:
    values: Sequence[float]
    marks: Mapping[str, float]

    @property
    def rules(self) -> list[tuple[str, str]]:
        return [(label, self._height(value)) for label, value in self.marks.items()]

    @property
    def line(self) -> str:
        return "M" + "L".join(self._points)

    @property
    def end(self) -> str:
        return f"M{self._points[-1]}h.01"

    @cached_property
    def _points(self) -> list[str]:
        steps = max(len(self.values) - 1, _FEWEST_STEPS)
        return [f"{100 * n / steps:.1f} {self._height(v)}" for n, v in enumerate(self.values)]

    @cached_property
    def _span(self) -> tuple[float, float]:
        drawn = [*self.values, *self.marks.values()]
        return min(drawn), max(drawn)

    def _height(self, value: float) -> str:
        low, high = self._span
        return f"{100 * (high - value) / (high - low):.1f}"


def rating_trend(history: RatingHistory) -> Trend:
    start = [FIRST_RATING] if len(history.history) == history.games else []
    house = HOUSE_RATINGS[history.suits].items()
    levels = {f"{level_name(level)} {rating}": rating for level, rating in house}
    return Trend(start + history.history, levels)


def accuracy_trend(latest_first: Sequence[Week]) -> Trend | None:
    """None until there are weeks enough to make a line."""
    figures = [week.accuracy for week in reversed(latest_first) if week.accuracy is not None]
    return Trend(figures, {str(n): n for n in (0, 50, 100)}) if len(figures) > 2 else None


def form_trend(by_game: Sequence[float], thresholds: Thresholds) -> Trend:
    marks = {"Ordinary": 0, "Suspicious": thresholds.form}
    return Trend(by_game, marks)
