"""Fits the weights of Form to simulated scouts: `python -m benchmarks.fit_form FOLDER`.

It is a logistic regression that picks out the real cards from the others that could have come.
"""

from functools import partial
from random import Random

import numpy as np

from benchmarks.options import pool_parser
from benchmarks.pool import in_parallel, kept
from games.coach.levels import Level
from games.coach.params import LEVEL_PARAMS, SearchParams
from games.engine import GameState, Rules, parse_action, shuffle
from games.fairplay.signals.luck import draws_for, features, outlooks_of
from games.search.jit import Array
from games.simulation import engines
from games.simulation.cheats import best_of

PURPOSE = "fit-form"
BOTS = (LEVEL_PARAMS[Level.CLUB], SearchParams(budget=200), engines.SCOUTS_BOT)
_NEWTON_STEPS = 8


def scouted(opening: GameState, suits: int, random: Random) -> list[str]:
    lines = (best_of(opening, engines.blind_games(opening, suits, random, bot)) for bot in BOTS)
    return [" ".join(map(str, line)) for line in lines]


def sights(suits: int, deal: tuple[int, list[str]]) -> list[Array]:
    opening = GameState.start(Rules.CLASSIC, shuffle(f"{PURPOSE}-{suits}-{deal[0]}", suits))
    games = (list(map(parse_action, line.split())) for line in deal[1])
    found = (outlooks_of(opening, actions, draws_for(opening)) for actions in games)
    return [features(outlooks) for game in found for outlooks in game]


def fit(cases: list[Array]) -> Array:
    """The first row of each case is the real one."""
    size = cases[0].shape[1]
    coefficients = np.zeros(size)
    for _ in range(_NEWTON_STEPS):
        slope, curve = -coefficients, np.eye(size)
        for case in cases:
            logs = case @ coefficients
            shares = np.exp(logs - logs.max())
            shares /= shares.sum()
            centred = case - shares @ case
            slope, curve = slope + centred[0], curve + (centred.T * shares) @ centred
        coefficients += np.linalg.solve(curve, slope)
    return coefficients


def main() -> None:
    args = pool_parser(__doc__, deals=150).parse_args()
    for suits, deals in kept(args.folder, PURPOSE, args.deals, scouted).items():
        found = in_parallel(partial(sights, suits), list(enumerate(deals)))
        coefficients = fit([case for cases in found for case in cases])
        print(f"{suits}: {tuple(coefficients.round(2).tolist())},")


if __name__ == "__main__":
    main()
