"""Whether coaching names a planted bad move: `python -m benchmarks.coaching`.

The hint planner says what is plainly bad, so that the coach's network does not mark its own work.
It is planted in one of `best`'s games, at a position where the game was still open.
"""

from functools import partial
from itertools import accumulate
from random import Random
from typing import NamedTuple

from benchmarks.options import games_parser
from benchmarks.pool import in_parallel
from benchmarks.report import print_header, print_row, rate
from benchmarks.timing import timed
from games.coach.coaching import CoachingReport, look_back
from games.coach.levels import BEST
from games.coach.player import Coach
from games.engine import Action, GameState, Move, Rules, position, shuffle
from games.engine.hints import costs
from games.engine.hints.search import best_plan, better_plans
from games.engine.visible import VisibleTable

PLAINLY_BAD = 2 * costs.FACE_DOWN_CARD
DECIDED = 0.1  # A game is open if the chance is at least this far from both ends.


class Trial(NamedTuple):
    is_named: bool | None  # the planted move, if the game had room for one
    seconds: float  # for the slower of the two games, with and without that move
    is_blamed: bool  # for any move, in the game without it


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


def coached(opening: GameState, actions: list[Action], suits: int) -> CoachingReport:
    seen = [position(state) for state in accumulate(actions, GameState.apply, initial=opening)]
    return look_back(seen, actions, suits)


def trial(suits: int, number: int) -> Trial:
    coach, random = Coach(suits, BEST), Random(number)
    opening = GameState.start(Rules.CLASSIC, shuffle(f"coaching-{number}", suits))
    actions, _ = coach.finish(opening)
    own, seconds = timed(coached, opening, actions, suits)
    states = list(accumulate(actions[:-1], GameState.apply, initial=opening))
    for state in random.sample(states, len(states)):
        is_open = DECIDED <= own.chances[state.seq] <= 1 - DECIDED
        if is_open and (choices := [a for a in plainly_bad(state) if a != actions[state.seq]]):
            bad = random.choice(choices)
            rest, _ = coach.finish(state.apply(bad))
            spoilt, more = timed(coached, opening, [*actions[: state.seq], bad, *rest], suits)
            is_named = state.seq in [moment["seq"] for moment in spoilt.moments]
            return Trial(is_named, max(seconds, more), bool(own.moments))
    return Trial(None, seconds, bool(own.moments))


def main() -> None:
    args = games_parser(__doc__, games=100, rules=False).parse_args()
    print_header("Suits", "Bad moves planted", "Named", "Own games blamed", "Worst CPU s")
    for suits in args.suits:
        trials = in_parallel(partial(trial, suits), range(args.games))
        planted = [each.is_named for each in trials if each.is_named is not None]
        named = rate(sum(planted), len(planted)) if planted else "-"
        blamed = rate(sum(each.is_blamed for each in trials), len(trials))
        print_row(suits, len(planted), named, blamed, f"{max(t.seconds for t in trials):.1f}")


if __name__ == "__main__":
    main()
