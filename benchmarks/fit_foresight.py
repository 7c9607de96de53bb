"""Fit the foresight weights to solver lines: `python -m benchmarks.fit_foresight CACHE`.

A weighting is a guess at which unseen card comes next for a cheat. The guess that gathers evidence
fastest is the likeliest one, so each is a conditional logit, fitted by Newton's method.

Fit again after changing a clue or a setting, and raise the thresholds' `VERSION`. Never fit on
games that will be judged: the guarantee needs weights chosen without sight of their hidden cards.
"""

import argparse
import csv
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.foresight import FITTED, Game, add_line_options, cheat_games
from games.engine import SUIT_COUNTS
from games.fairplay.signals.foresight.clues import Observation, features, observe
from games.fairplay.signals.foresight.evidence import WEIGHTS_FILE
from games.fairplay.signals.foresight.reveals import reveals

PULL_TO_ZERO = 10  # on the weights that all cheats share
PULL_TO_SHARED = 30  # on each cheat's own
MOST_STEPS = 30
LONGEST_STEP = 0.7
TOLERANCE = 1e-3

Floats = NDArray[np.float64]


class Sample(NamedTuple):
    """Draws as arrays, with a row for each group of unseen cards."""

    features: NDArray[np.bool_]
    copies: Floats
    starts: NDArray[np.int64]  # the first row of each draw
    drawn: Floats  # how often the drawn card had each feature


def draws_of(games: Iterable[Game]) -> list[Observation]:
    return [observe(reveal) for game in games for shown in reveals(*game) for reveal in shown]


def sample_of(draws: list[Observation], names: list[str]) -> Sample:
    index = {name: i for i, name in enumerate(names)}
    sizes = [len(draw.copies) for draw in draws]
    groups = [(draw, clues) for draw in draws for clues in draw.copies]
    table = np.zeros((len(groups), len(names)), dtype=bool)
    for row, (draw, clues) in enumerate(groups):
        table[row, [index[f] for f in features(clues, draw.settings) if f in index]] = True
    return Sample(
        table,
        np.array([draw.copies[clues] for draw, clues in groups], dtype=float),
        np.cumsum([0, *sizes[:-1]]),
        table[[clues == draw.drawn for draw, clues in groups]].sum(axis=0),
    )


def slope_and_curve(sample: Sample, weights: Floats) -> tuple[Floats, Floats]:
    """The gradient of the log likelihood, and minus its Hessian."""
    table = sample.features.astype(np.float32)
    mass = sample.copies * np.exp(table @ weights.astype(np.float32))
    sizes = np.diff(sample.starts, append=len(mass))
    chance = mass / np.repeat(np.add.reduceat(mass, sample.starts), sizes)
    weighted = table * chance.astype(np.float32)[:, None]
    expected = np.add.reduceat(weighted, sample.starts)
    slope = sample.drawn - expected.sum(axis=0, dtype=float)
    return slope, weighted.T @ table - expected.T @ expected


def fit(samples: list[Sample], centre: Floats, pull: float) -> Floats:
    """The likeliest weights, with a ridge penalty for straying from `centre`."""
    weights = centre
    for _ in range(MOST_STEPS):
        slopes, curves = zip(*(slope_and_curve(s, weights) for s in samples), strict=True)
        step = np.linalg.solve(
            sum(curves) + pull * np.eye(len(centre)), sum(slopes) - pull * (weights - centre)
        )
        if (longest := np.abs(step).max()) < TOLERANCE:
            return weights
        weights = weights + step * min(1, LONGEST_STEP / longest)
    raise RuntimeError(f"The fit did not settle in {MOST_STEPS} steps.")


def fit_only(kept: NDArray[np.bool_], samples: list[Sample]) -> Floats:
    narrow = [s._replace(features=s.features[:, kept], drawn=s.drawn[kept]) for s in samples]
    weights = np.zeros(len(kept))
    weights[kept] = fit(narrow, weights[kept], PULL_TO_ZERO)
    return weights


def fit_suits(suits: int, args: argparse.Namespace) -> dict[str, list[float]]:
    by_cheat = [
        draws_of(cheat_games(cheat, "fit", suits, args, vary=True)) for cheat in FITTED.values()
    ]
    seen = {(draw.drawn, draw.settings) for draws in by_cheat for draw in draws}
    names = sorted({name for pair in seen for name in features(*pair)})
    samples = [sample_of(draws, names) for draws in by_cheat]
    shared = fit(samples, np.zeros(len(names)), PULL_TO_ZERO)
    own = [fit([sample], shared, PULL_TO_SHARED) for sample in samples]
    # Two for cheats unlike any of these: one bets half as much, and one ignores the settings.
    clues = {clue for drawn, _ in seen for clue in drawn}
    weightings = [*own, shared / 2, fit_only(np.array([n in clues for n in names]), samples)]
    rounded = np.array(weightings).T.round(2) + 0  # adding 0 turns -0.0 into 0.0
    return dict(zip(names, rounded.tolist(), strict=True))


def write(by_suits: dict[int, dict[str, list[float]]]) -> None:
    with WEIGHTS_FILE.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["Suits", "Feature", *FITTED, "Half strength", "No settings"])
        for suits, weights in by_suits.items():
            writer.writerows([suits, name, *row] for name, row in weights.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_line_options(parser, first=150, shortened=20)
    args = parser.parse_args()
    write({suits: fit_suits(suits, args) for suits in SUIT_COUNTS})


if __name__ == "__main__":
    main()
