"""A look back at a game: its chances, its luck, and the choices that cost most.

It is given the positions as the player saw them. The network is too rough to blame a move, so it
only draws up a shortlist, and playouts decide.
"""

from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from itertools import islice
from typing import NamedTuple, TypedDict

import numpy as np

from games.coach.levels import Level
from games.coach.player import MANNERS, Coach, Plan
from games.coach.playout import lies_for
from games.coach.reasons import reason_for
from games.coach.scene import Scene, unseen_cards
from games.coach.sight import Numbers, sight_of
from games.engine import Action, Command, Position
from games.engine.rules import COLUMNS
from games.engine.undos import unwind_undos

DIGITS = 3
MOST_MOMENTS = 3
MOST_DROPS = 20  # compared with Master's choice
SHORTLIST = 6  # of those, played out
LEAST_SHARE = 0.1  # of what is at stake, to be shortlisted and to be named
CONFIDENCE = 2.5  # standard errors

# These bound the time that any game can take.
POSITIONS_FOR_CHANCES = 5_000_000
POSITIONS_FOR_A_MOMENT = 2_500_000
POSITIONS_IN_ALL = 13_000_000

DEALS_TRIED = 50
MOST_PLAYOUTS = 800  # of each plan
PLAYOUTS_AT_ONCE = 100  # After each lot, a clear case is closed.
CLEAR = 6  # standard errors
DEALS_PLAYED_OUT = 2  # After these the chance is read, which is far steadier than who wins.
_MASTER = MANNERS[Level.MASTER]
_QUICK = _MASTER._replace(budget=300)
_LEAST_BUDGET = 20
_SHARE_FOR_CHANCES = 0.4  # of the progress shown


class Moment(TypedDict):
    seq: int  # of the position in which the choice was made
    played: str
    better: str
    cost: float
    reason: str


class Report(NamedTuple):
    chances: list[float]  # by seq
    luck: list[float]  # by seq: the change in the chance that came from the cards just shown
    stood: list[int]  # the seqs of the positions that no undo took back
    moments: list[Moment]  # the dearest first


class _Suspect(NamedTuple):
    seq: int
    better: Plan  # Master's
    played: Plan  # the best that begins with the player's action


def look_back(
    positions: Iterable[Position],
    actions: Sequence[Action],
    suits: int,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Report:
    """`positions` has the opening, and the one after each action."""
    coach, stood = Coach(), [0, *(seq + 1 for seq in unwind_undos(actions).kept)]
    scenes, runs = zip(*((Scene.of(each, suits), each["runs"]) for each in positions), strict=True)
    chances, unlooked = _chances(coach, scenes, actions, stood, on_progress)
    for seq in unlooked:
        if actions[seq - 1] is Command.DEAL and unlooked[seq] != chances[seq - 1]:
            unlooked[seq] = _chance_of_dealing(coach, scenes[seq - 1], runs[seq - 1])
    drops = {seq - 1: chances[seq - 1] - unlooked.get(seq, chances[seq]) for seq in stood[1:]}
    large = [seq for seq, drop in drops.items() if drop >= _least_cost(chances[seq])]
    worst = nlargest(MOST_DROPS, large, drops.__getitem__)
    own = (seq for seq in worst if not _is_masters(coach, scenes, actions, stood, seq))
    suspects = filter(None, (_suspect(coach, seq, scenes[seq], actions[seq]) for seq in own))

    moments = []
    for number, (seq, better, played) in enumerate(islice(suspects, SHORTLIST)):
        if coach.positions > POSITIONS_IN_ALL - POSITIONS_FOR_A_MOMENT:
            break
        on_progress(_SHARE_FOR_CHANCES + (1 - _SHARE_FOR_CHANCES) * number / SHORTLIST)
        if cost := _confirmed_cost(coach, better, played, scenes[seq], runs[seq]):
            moment = Moment(
                seq=seq,
                played=str(actions[seq]),
                better=" ".join(map(str, better.actions)),
                cost=round(cost, DIGITS),
                reason=reason_for(better, played, scenes[seq]),
            )
            moments.append(moment)
    luck = [chance - unlooked.get(seq, chance) for seq, chance in enumerate(chances)]
    return Report(
        [round(chance, DIGITS) for chance in chances],
        [round(change, DIGITS) for change in luck],
        stood,
        nlargest(MOST_MOMENTS, moments, lambda moment: moment["cost"]),
    )


def _chances(
    coach: Coach,
    scenes: Sequence[Scene],
    actions: Sequence[Action],
    stood: list[int],
    on_progress: Callable[[float], None],
) -> tuple[list[float], dict[int, float]]:
    """That of each scene, and for one that stood with new cards, that before they were seen."""
    known: dict[Scene, float] = {}
    unlooked = {}
    undone = sorted(set(range(len(scenes))) - set(stood))
    # The line that stood comes first, so that undos take nothing from its allowance.
    for done, seq in enumerate([*stood, *undone]):
        on_progress(_SHARE_FOR_CHANCES * done / len(scenes))
        stands = done < len(stood)
        left = len(stood if stands else scenes) - done
        share = (POSITIONS_FOR_CHANCES - coach.positions) // left
        manner = _MASTER._replace(budget=min(max(share, _LEAST_BUDGET), _MASTER.budget))
        if scenes[seq] not in known:
            known[scenes[seq]] = coach.chance(coach.plan(scenes[seq], manner))
        if stands and seq and scenes[seq].unseen < scenes[seq - 1].unseen:
            unlooked[seq] = coach.chance(
                coach.plan_after(scenes[seq - 1], actions[seq - 1], manner)
            )
    return [known[scene] for scene in scenes], unlooked


def _chance_of_dealing(coach: Coach, scene: Scene, runs: Sequence[str]) -> float:
    """The mean over deals that could come, where Master would move first.

    The network has seen only tables that are ready for a deal, and thinks too little of the others.
    """
    plan, manner = coach.plan_after(scene, Command.DEAL, _MASTER), _MASTER._replace(budget=6000)
    lies = _lies(scene, runs, DEALS_TRIED)
    return float(np.mean([coach.chance_later(plan, lie, manner, scene.stock) for lie in lies]))


def _lies(scene: Scene, runs: Sequence[str], count: int) -> Numbers:
    # A fixed seed, so that games that looked the same are told the same.
    return lies_for(sight_of(*scene), unseen_cards(scene, runs), count, np.random.default_rng(0))


def _is_masters(
    coach: Coach, scenes: Sequence[Scene], actions: Sequence[Action], stood: list[int], seq: int
) -> bool:
    """Whether Master plays just so, from the last new card up to the action after `seq`.

    Asked afresh in the middle of its own plan, Master may find another. That is no fault of a
    player's who kept to the first.
    """
    taken = [each for each in stood[1:] if each <= seq + 1]
    taken = [each for each in taken if scenes[each - 1].unseen == scenes[seq].unseen]
    scene, line = scenes[taken[0] - 1], tuple(actions[each - 1] for each in taken)
    while line:
        plan = coach.plan(scene, _MASTER)
        if not plan.actions or plan.actions[: len(line)] != line[: len(plan.actions)]:
            return False
        scene, line = plan.end, line[len(plan.actions) :]
    return True


def _suspect(coach: Coach, seq: int, scene: Scene, action: Action) -> _Suspect | None:
    """None if Master would play this too, or come to the same table."""
    better = coach.plan(scene, _MASTER)
    if better.actions[:1] in ((), (action,)):
        return None
    played = coach.plan_after(scene, action, _MASTER)
    is_same = sorted(better.end.piles) == sorted(played.end.piles)
    return None if is_same else _Suspect(seq, better, played)


def _least_cost(chance: float) -> float:
    """In a game that is nearly decided, a small change in the chance is a large one in the odds."""
    return max(LEAST_SHARE * min(chance, 1 - chance), 10**-DIGITS)


def _confirmed_cost(
    coach: Coach, better: Plan, played: Plan, scene: Scene, runs: Sequence[str]
) -> float | None:
    """How much better the one plan does than the other over shuffles of the unseen cards."""
    stock = scene.stock - DEALS_PLAYED_OUT * COLUMNS
    limit = coach.positions + POSITIONS_FOR_A_MOMENT
    least, gains = _least_cost(coach.chance(better)), []
    for lie in _lies(scene, runs, MOST_PLAYOUTS):
        chances = [coach.chance_later(plan, lie, _QUICK, stock) for plan in (better, played)]
        gains.append(chances[0] - chances[1])
        cost, error = float(np.mean(gains)), np.std(gains) / np.sqrt(len(gains))
        is_clear = cost >= CLEAR * error > 0 or cost + error < least
        if coach.positions > limit or (is_clear and len(gains) % PLAYOUTS_AT_ONCE == 0):
            break
    return cost if cost >= max(least, CONFIDENCE * error) else None
