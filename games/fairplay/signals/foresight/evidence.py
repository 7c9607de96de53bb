"""The running product of how lucky each new card was."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log10

from games.engine import Action, GameState
from games.fairplay.signals.foresight.reveals import Reveal, reveals

WEIGHTINGS = ((4.0, 1.5), (2.0, 2.0), (1.2, 1.6))


@dataclass(frozen=True, slots=True)
class Evidence:
    by_seq: tuple[float, ...]  # log10 after each action, from 0 at seq 0

    @property
    def peak(self) -> float:
        return max(self.by_seq)

    @property
    def final(self) -> float:
        return self.by_seq[-1]


def weigh(opening: GameState, actions: Iterable[Action]) -> Evidence:
    products, by_seq = [1.0] * len(WEIGHTINGS), [0.0]
    for shown in reveals(opening, actions):
        for reveal in shown:
            products = [p * _factor(reveal, *w) for p, w in zip(products, WEIGHTINGS, strict=True)]
        by_seq.append(log10(sum(products) / len(products)))
    return Evidence(tuple(by_seq))


def _factor(reveal: Reveal, dealt: float, turned: float) -> float:
    scene, unseen, card = reveal
    piles = scene.piles[scene.column : scene.column + 1] if scene.dealt else scene.piles
    weight = dealt if scene.dealt else turned
    weights = {c: weight if any(p and c.follows(p[-1]) for p in piles) else 1 for c in unseen}
    return weights[card] * sum(unseen.values()) / sum(weights[c] * n for c, n in unseen.items())
