"""Whether coaching names a planted bad move, and spares Master: `python -m benchmarks.coaching`.

The hint planner says what is plainly bad, so that the coach's network does not mark its own work.
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.rates import rate
from games.coach.coaching import CoachingReport, look_back
from games.coach.levels import Level
from games.coach.player import Coach, warm_up
from games.engine import SUIT_COUNTS, Action, GameState, Move, Rules, position, shuffle
from games.engine.hints import costs
from games.engine.hints.search import best_plan, better_plans
from games.engine.visible import VisibleTable

PLAINLY_BAD = 2 * costs.FACE_DOWN_CARD
OPEN = (0.1, 0.9)  # the chances between which a game is neither all but lost nor all but won


class Trial(NamedTuple):
    is_blamed: bool  # Master's own game
    is_named: bool | None  # the planted move, if the game had room for one
    is_open: bool
    seconds: list[float]


def plainly_bad(state: GameState) -> list[Action]:
    """The actions after which the planner's best plan is worse by two face-down cards or more."""
    table = VisibleTable.of(position(state))
    staying, best = next(better_plans(table)), best_plan(table)
    if staying.cost - best.cost < PLAINLY_BAD:
        return []
    return [
        action
        for action in state.legal_actions()
        if not isinstance(action, Move)
        or (
            not state.apply(action).shows_more_than(state)
            and len(state.apply(action).table.runs) == len(state.table.runs)
            and best_plan(table.after(action)).cost - best.cost >= PLAINLY_BAD
        )
    ]


def coached(opening: GameState, actions: list[Action], suits: int) -> tuple[CoachingReport, float]:
    started = time.process_time()
    seen = [position(state) for state in accumulate(actions, GameState.apply, initial=opening)]
    return look_back(seen, actions, suits), time.process_time() - started


def trial(suits: int, number: int) -> Trial:
    coach, random = Coach(suits), Random(number)
    opening = GameState.start(Rules.CLASSIC, shuffle(f"coaching-{number}", suits))
    actions, _ = coach.finish(opening, Level.MASTER)
    own, seconds = coached(opening, actions, suits)
    states = list(accumulate(actions[:-1], GameState.apply, initial=opening))
    for state in random.sample(states, len(states)):
        if choices := [bad for bad in plainly_bad(state) if bad != actions[state.seq]]:
            bad = random.choice(choices)
            rest, _ = coach.finish(state.apply(bad), Level.MASTER)
            spoilt, more = coached(opening, [*actions[: state.seq], bad, *rest], suits)
            is_named = state.seq in [moment["seq"] for moment in spoilt.moments]
            is_open = OPEN[0] <= own.chances[state.seq] <= OPEN[1]
            return Trial(bool(own.moments), is_named, is_open, [seconds, more])
    return Trial(bool(own.moments), None, False, [seconds])


def share(cases: list[bool]) -> str:
    return f"{rate(sum(cases), len(cases))} of {len(cases)}" if cases else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="deals for each suit count")
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")

    warm_up()
    print("| Suits | Bad move named | In an open game | Master blamed | Median CPU s | Worst |")
    print("| --- " * 6 + "|")
    with ProcessPoolExecutor(2) as pool:
        for suits in args.suits:
            done = pool.map(partial(trial, suits), range(args.games))
            trials = list(tqdm(done, total=args.games, leave=False, disable=None))
            seconds = [each for trial in trials for each in trial.seconds]
            cells = (
                str(suits),
                share([trial.is_named for trial in trials if trial.is_named is not None]),
                share([bool(trial.is_named) for trial in trials if trial.is_open]),
                share([trial.is_blamed for trial in trials]),
                f"{statistics.median(seconds):.1f}",
                f"{max(seconds):.1f}",
            )
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
