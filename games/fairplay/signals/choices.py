"""A game's real choices, and how many of them each of the site's engines would have made."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypedDict

from games.engine import Action, Command, GameState, Position, position
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.played import play_through

# After each new card. It bounds the work for a game of any length.
TURNS_READ = 3

# By name: what each would play from a position, up to a new card at most.
Engines = Mapping[str, Callable[[Position], Sequence[Action]]]


class Choices(TypedDict):
    """A choice is real if the engines differ over it. Where all agree, the move is plain to see."""

    real: int
    matched: dict[str, int]  # by engine


def count_choices(log: Log, engines: Engines) -> Choices:
    real, matched = 0, Counter(dict.fromkeys(engines, 0))
    for stretch in _stretches(log):
        plans: dict[str, Sequence[Action]] = {}
        for state, turn in stretch:
            # Asked again in the middle of a plan, an engine may find another, so one is kept to.
            plans = {name: plans.get(name) or ask(position(state)) for name, ask in engines.items()}
            agreeing = [name for name, plan in plans.items() if turn.action in plan[:1]]
            if not turn.hinted and len({plan[0] for plan in plans.values() if plan}) > 1:
                real += 1
                matched += Counter(agreeing)
            plans = {name: plans[name][1:] for name in agreeing}
    return {"real": real, "matched": {name: matched[name] for name in engines}}


def _stretches(log: Log) -> Iterator[list[tuple[GameState, Turn]]]:
    """The first turns after each new card, up to any undo, with the table that each was made at."""
    stretch: list[tuple[GameState, Turn]] = []
    table, is_read = log.opening.table, True
    for played in play_through(log):
        is_read = is_read and len(stretch) < TURNS_READ and played.turn.action is not Command.UNDO
        if is_read:
            stretch.append((GameState(table), played.turn))
        if played.showed:
            yield stretch
            stretch, is_read = [], True
        table = played.table
    yield stretch
