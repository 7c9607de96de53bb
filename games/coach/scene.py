"""All that the coach is given: the player's view and the suit count."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from games.engine import Move, Position
from games.engine.cards import full_run, pack
from games.engine.hints.layout import Layout, Piles, carry
from games.engine.hints.piles import FACE_DOWN, TURNED
from games.solver.runs import encode_card


class Scene(NamedTuple):
    piles: Piles
    stock: int
    suits: int

    @classmethod
    def of(cls, position: Position, suits: int) -> "Scene":
        return cls(Layout.of(position).piles, position["stock"], suits)

    @property
    def cards(self) -> int:
        return sum(map(len, self.piles))

    @property
    def unseen(self) -> int:
        return self.stock + sum(pile.count(FACE_DOWN) + pile.count(TURNED) for pile in self.piles)

    @property
    def is_won(self) -> bool:
        return not (self.stock or self.cards)

    @property
    def is_turning(self) -> bool:
        """Whether a move has turned a card that has yet to be looked at."""
        return any(TURNED in pile for pile in self.piles)

    def after(self, move: Move) -> "Scene":
        return self._replace(piles=carry(self.piles, *move))


def unseen_cards(scene: Scene, runs: Iterable[str]) -> list[int]:
    """What is left of the pack, in its order, once the full runs of these suits have gone."""
    left = Counter(map(encode_card, pack(scene.suits)))
    left.subtract(encode_card(card) for suit in runs for card in full_run(suit))
    left.subtract(b"".join(scene.piles))
    return list(left.elements())
