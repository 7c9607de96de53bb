"""Deals played by the house and by simulated players, for the benchmarks of ratings and Form.

Each deal is kept in a folder once played, so a run can be stopped and taken up again. Empty the
folder when the coach changes.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from tqdm import tqdm

from games.challenges.house import HouseResult, house_result
from games.coach.advice import advisers
from games.coach.levels import PLANNER, Level
from games.coach.player import MANNERS, warm_up
from games.coach.search import Manner
from games.engine import SUIT_COUNTS, GameState, Rules, shuffle
from games.simulation import engines
from games.simulation.cheats import after

FITTING, TRIAL = "fitting", "trial"
SCOUT, WEAK_SCOUT = "scout", "weak scout"
# As the hint planner plays: by its costs, with no learnt value and no care for wasted moves.
_WEAK_BOT = Manner(budget=300, margin=0, trust=0, haste=0)

# By player: each level, one akin to each, and in trials the two scouts.
Results = dict[str, HouseResult]


def akin(level: Level) -> str:
    return f"akin to {level}"


def pool(folder: Path, purpose: str, deals: int) -> dict[int, list[Results]]:
    """By suit count. Fitting and trials share no deal."""
    folder.mkdir(parents=True, exist_ok=True)
    warm_up()
    wanted = [(suits, n) for n in range(deals) for suits in SUIT_COUNTS]
    with ProcessPoolExecutor(2) as workers:
        played = workers.map(partial(_kept, folder, purpose), wanted)
        results = list(tqdm(played, total=len(wanted), unit="deal", leave=False, disable=None))
    return {suits: results[n :: len(SUIT_COUNTS)] for n, suits in enumerate(SUIT_COUNTS)}


def _kept(folder: Path, purpose: str, deal: tuple[int, int]) -> Results:
    suits, number = deal
    seed = f"{purpose}-{suits}-{number}"
    if not (file := folder / f"{seed}.json").exists():
        draft = file.with_suffix(".part")
        draft.write_text(json.dumps(_play(seed, suits, with_scouts=purpose == TRIAL)))
        draft.rename(file)
    results: Results = json.loads(file.read_text())
    return results


def _play(seed: str, suits: int, with_scouts: bool) -> Results:
    opening, random = GameState.start(Rules.CLASSIC, shuffle(seed, suits)), Random(seed)
    players = {name: advice for name, advice in advisers(suits).items() if name != PLANNER}
    players |= {akin(level): engines.akin_to(MANNERS[level], suits, random) for level in Level}
    lines = {name: engines.following(opening, advice, random) for name, advice in players.items()}
    if with_scouts:
        lines[SCOUT] = engines.scouted(opening, suits, random)
        lines[WEAK_SCOUT] = engines.scouted(opening, suits, random, _WEAK_BOT)
    return {name: house_result(name, after(opening, line)) for name, line in lines.items()}
