"""One column of the tableau."""

from dataclasses import dataclass, field

from games.engine.cards import KING, Card, Cards, run_length


@dataclass(frozen=True, slots=True)
class Column:
    """Both piles list their most buried card first."""

    face_down: Cards = field(repr=False)
    face_up: Cards

    def __len__(self) -> int:
        return len(self.face_down) + len(self.face_up)

    @property
    def movable(self) -> int:
        """The most cards that can be lifted together."""
        return run_length(self.face_up)

    @property
    def has_full_run(self) -> bool:
        return len(self.face_up) >= KING and self.movable == KING

    @property
    def is_exposed(self) -> bool:
        """Whether its last card is face down, waiting to be turned."""
        return bool(self.face_down) and not self.face_up

    def accepts(self, card: Card) -> bool:
        return not self.face_up or card.fits_on(self.face_up[-1])

    def plus(self, cards: Cards) -> "Column":
        return Column(self.face_down, self.face_up + cards)

    def minus(self, count: int) -> "Column":
        return Column(self.face_down, self.face_up[:-count])

    def turned_up(self) -> "Column":
        return Column(self.face_down[:-1], self.face_down[-1:])

    def turned_down(self) -> "Column":
        return Column(self.face_down + self.face_up, ())
