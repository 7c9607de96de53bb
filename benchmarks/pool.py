"""Deals played by the house and by simulated players, for benchmarks that need many.

Each deal is kept in a folder once played, so a run can be stopped and taken up again. Empty the
folder when the simulated players change.
"""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar, cast

from tqdm import tqdm

from games.coach.advice import advisers
from games.coach.levels import Level
from games.coach.params import LEVEL_PARAMS
from games.coach.player import warm_up
from games.engine import SUIT_COUNTS, GameState, Rules, shuffle
from games.results.outcomes import HouseResult, outcome_of
from games.simulation import engines

FITTING, TRIAL = "fitting", "trial"

# By player: each level, and one akin to each.
Results = dict[str, HouseResult]
T = TypeVar("T")
Play = Callable[[GameState, int, Random], T]


def akin(level: Level) -> str:
    return f"akin to {level}"


def pool(folder: Path, purpose: str, deals: int) -> dict[int, list[Results]]:
    """Fitting and trials share no deal."""
    return kept(folder, purpose, deals, _results)


def kept(folder: Path, purpose: str, deals: int, play: Play[T]) -> dict[int, list[T]]:
    """What `play` makes of each deal, by suit count."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = [(suits, n) for n in range(deals) for suits in SUIT_COUNTS]
    results = in_parallel(partial(_keep, folder, purpose, play), wanted)
    return {suits: results[n :: len(SUIT_COUNTS)] for n, suits in enumerate(SUIT_COUNTS)}


def in_parallel(play: Callable[[Any], T], deals: Sequence[object]) -> list[T]:
    warm_up()
    with ProcessPoolExecutor(2) as workers:
        return list(tqdm(workers.map(play, deals), total=len(deals), leave=False, disable=None))


def _keep(folder: Path, purpose: str, play: Play[T], deal: tuple[int, int]) -> T:
    suits, number = deal
    seed = f"{purpose}-{suits}-{number}"
    if not (file := folder / f"{seed}.json").exists():
        draft = file.with_suffix(".part")
        opening = GameState.start(Rules.CLASSIC, shuffle(seed, suits))
        draft.write_text(json.dumps(play(opening, suits, Random(seed))))
        draft.rename(file)
    return cast(T, json.loads(file.read_text()))


def _results(opening: GameState, suits: int, random: Random) -> Results:
    players = {name: advice for name, advice in advisers(suits).items() if name in set(Level)}
    players |= {
        akin(level): engines.similar_to(LEVEL_PARAMS[level], suits, random) for level in Level
    }
    lines = {name: engines.following(opening, advice, random) for name, advice in players.items()}
    return {
        name: {"level": name, **outcome_of(opening.apply_all(line))} for name, line in lines.items()
    }
