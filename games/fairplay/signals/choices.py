"""A game's real choices, and which of them each of the site's engines would have made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log10
from typing import NamedTuple, TypedDict

from games.coach.levels import BEST, PLANNER, Level
from games.engine import Action, GameState, Position, position
from games.fairplay.signals.line import PrunedLine
from games.fairplay.signals.log import Log

# After each new card. It bounds the work for a game of any length.
TURNS_READ = 3
# A move's support is how many other engines would make it too, since such a move is plainer to see.
# By support: how often an honest player makes it. Simulated ones do so less often.
USUAL = (0.2, 0.35, 0.5, 0.6)
# These look so little ahead that their moves are plain to see, which is worth one more.
_SHALLOW = (Level.NOVICE, Level.CLUB)
# How often followers make it: with about one move in ten of their own, and with three.
CLOSE, LOOSE = 0.9, 0.72
# As log10. An honest player's good spell can look like loose following, so that needs more to show.
LOOSE_HANDICAP = 2

# By name: what each would play from a position, up to a new card at most.
Engines = Mapping[str, Callable[[Position], Sequence[Action]]]
# By support: how many of an engine's moves were matched, and how many were not.
Tally = list[list[int]]


class Choices(TypedDict):
    """A choice is real if the engines differ over it. Where all agree, the move is plain to see.

    Only the frozen engines have a say in that, or in support, so stored counts stay comparable.
    """

    real: int
    by_support: dict[str, Tally]  # by engine
    nearest: str  # the engine that it matched best
    agreed: list[int]  # the seq of each real choice that matched that engine
    differed: list[int]


class _Choice(NamedTuple):
    seq: int
    played: Action
    advised: dict[str, Action]  # by engine, unless it had no move

    def support(self, engine: str) -> int:
        others = (move for name, move in self.advised.items() if name not in (engine, BEST))
        support = sum(move == self.advised[engine] for move in others) + (engine in _SHALLOW)
        return min(support, len(USUAL) - 1)


def count_choices(log: Log, engines: Engines) -> tuple[Choices, dict[int, str]]:
    """Also, by seq, the nearest engine's move wherever the player made another."""
    real = list(_real_choices(log, engines))
    tallies = {engine: [[0, 0] for _ in USUAL] for engine in engines}
    for choice in real:
        for engine, move in choice.advised.items():
            tallies[engine][choice.support(engine)][move != choice.played] += 1
    nearest = max(tallies, key=lambda engine: likeness([tallies[engine]]))
    moves = [(each, each.advised[nearest]) for each in real if nearest in each.advised]
    advice = {each.seq: str(move) for each, move in moves if move != each.played}
    choices: Choices = {
        "real": len(real),
        "by_support": tallies,
        "nearest": nearest,
        "agreed": [each.seq for each, move in moves if move == each.played],
        "differed": list(advice),
    }
    return choices, advice


def evidence_of(tallies: Sequence[Tally]) -> float:
    return max(likeness(tallies, CLOSE), likeness(tallies, LOOSE) - LOOSE_HANDICAP)


def likeness(tallies: Sequence[Tally], follower: float = LOOSE) -> float:
    """Log10 of how much likelier they are from that follower than from an honest player."""
    return sum(
        matched * log10(follower / usual) + missed * log10((1 - follower) / (1 - usual))
        for tally in tallies
        for usual, (matched, missed) in zip(USUAL, tally, strict=True)
    )


def name_of(engine: str) -> str:
    return {PLANNER: "the Hint button", BEST: "the coach"}.get(engine, engine.capitalize())


def _real_choices(log: Log, engines: Engines) -> Iterator[_Choice]:
    """It reads the line, so padding hides nothing."""
    line, table, since_new_card = PrunedLine(log), log.opening.table, 0
    plans: dict[str, Sequence[Action]] = {}
    for played in line.turns:
        if since_new_card < TURNS_READ:
            seen, action = position(GameState(table)), played.turn.action
            # Asked again in the middle of a plan, an engine may find another, so one is kept to.
            plans = {name: plans.get(name) or ask(seen) for name, ask in engines.items()}
            advised = {name: plan[0] for name, plan in plans.items() if plan}
            if line.is_own(played) and len({m for name, m in advised.items() if name != BEST}) > 1:
                yield _Choice(played.seq, action, advised)
            plans = {name: plans[name][1:] for name, move in advised.items() if move == action}
        since_new_card += 1
        if played.table.unseen < table.unseen:
            plans, since_new_card = {}, 0
        table = played.table
