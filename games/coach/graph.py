"""The chance of winning along the line that stood, which playouts may correct."""

from dataclasses import dataclass

DIGITS = 3
MOST_MOMENTS = 3
ALWAYS_NAMED = 0.1  # The largest fall is, if it is this large.


@dataclass
class Graph:
    """Step `n` goes by choice from `chances[n]` to `chosen[n]`, and by luck to the next chance."""

    chances: list[float]
    chosen: list[float]
    shows_cards: list[bool]

    def fall(self, step: int) -> float:
        """By choice."""
        return self.chances[step] - self.chosen[step]

    def correct(self, step: int, fall: float) -> None:
        """Gives a step that fall, and makes no other fall larger.

        The steps up to the next new card move with it, and that card's luck takes up the change.
        If the game is decided before any card shows, the steps since the last one move instead.
        """
        change = self.fall(step) - fall
        steps = range(step, len(self.chosen))
        last = next((n for n in steps if self.shows_cards[n]), steps[-1])
        if self.shows_cards[last] or 0 < self.chances[-1] < 1:
            for n in range(step, last + 1):
                self.chosen[n] = _clamp(self.chosen[n] + change)
                if not self.shows_cards[n]:
                    self.chances[n + 1] = self.chosen[n]
            return
        for n in range(step, -1, -1):
            self.chances[n] = _clamp(self.chances[n] - change)
            if not n or self.shows_cards[n - 1]:
                return
            self.chosen[n - 1] = self.chances[n]


def _clamp(chance: float) -> float:
    return min(max(chance, 0), 1)
