"""A game's real choices, and how many of them each of the site's engines would have made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypedDict

from games.coach.levels import BEST, PLANNER
from games.engine import Action, GameState, Position, position
from games.fairplay.signals.line import PrunedLine
from games.fairplay.signals.log import Log

# After each new card. It bounds the work for a game of any length.
TURNS_READ = 3

# By name: what each would play from a position, up to a new card at most.
Engines = Mapping[str, Callable[[Position], Sequence[Action]]]


class Choices(TypedDict):
    """A choice is real if the engines differ over it. Where all agree, the move is plain to see.

    Only the frozen engines have a say in that, so that stored counts stay comparable.
    """

    real: int
    matched: dict[str, int]  # by engine


class GameChoices(Choices):
    """One game's, with what a reviewer needs to step through them."""

    nearest: str  # the engine that it matched most
    agreed: list[int]  # the seq of each real choice that matched that engine
    differed: list[int]


def count_choices(log: Log, engines: Engines) -> GameChoices:
    real = dict(_real_choices(log, engines))
    matched = {name: sum(name in agreeing for agreeing in real.values()) for name in engines}
    nearest = max(matched, key=matched.__getitem__)
    return {
        "real": len(real),
        "matched": matched,
        "nearest": nearest,
        "agreed": [seq for seq, agreeing in real.items() if nearest in agreeing],
        "differed": [seq for seq, agreeing in real.items() if nearest not in agreeing],
    }


def name_of(engine: str) -> str:
    return {PLANNER: "the hint planner", BEST: "the coach"}.get(engine, engine.capitalize())


def _real_choices(log: Log, engines: Engines) -> Iterator[tuple[int, list[str]]]:
    """The seq of each, and the engines that agreed. It reads the line, so padding hides nothing."""
    line, table, since_new_card = PrunedLine(log), log.opening.table, 0
    plans: dict[str, Sequence[Action]] = {}
    for played in line.turns:
        if since_new_card < TURNS_READ:
            seen = position(GameState(table))
            # Asked again in the middle of a plan, an engine may find another, so one is kept to.
            plans = {name: plans.get(name) or ask(seen) for name, ask in engines.items()}
            agreeing = [name for name, plan in plans.items() if played.turn.action in plan[:1]]
            firsts = {plan[0] for name, plan in plans.items() if plan and name != BEST}
            if line.is_own(played) and len(firsts) > 1:
                yield played.seq, agreeing
            plans = {name: plans[name][1:] for name in agreeing}
        since_new_card += 1
        if played.table.unseen < table.unseen:
            plans, since_new_card = {}, 0
        table = played.table
