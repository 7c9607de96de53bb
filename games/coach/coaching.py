"""A look back at a game: its chances, its luck, and the choices that cost most.

It is given the positions as the player saw them. The change in the chance up to the moment before a
new card shows is the choice, and the rest is luck. The network is too rough to blame a move, so it
only draws up a shortlist. Playouts over the same shuffles of the unseen cards decide, and correct
the graph. A move's cost is then the graph's fall, so it is not kept apart.
"""

from collections.abc import Callable, Collection, Sequence
from heapq import nlargest
from typing import NamedTuple, TypedDict

import numpy as np

from games.coach.best_move import best_move
from games.coach.graph import ALWAYS_NAMED, DIGITS, MOST_MOMENTS, Graph
from games.coach.levels import BEST
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach, Plan
from games.coach.playout import fixed_shuffles
from games.coach.stretches import Step, stretches
from games.engine import Action, Command, Position
from games.engine.rules import COLUMNS
from games.engine.undos import unwind_undos
from games.engine.visible import VisibleTable

MOST_DROPS = 20  # compared with the coach's choice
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
_BEST = LEVEL_PARAMS[BEST]
_QUICK = _BEST._replace(budget=300, margin=400, endgame=1, guided=0)
_LEAST_BUDGET = 20
_SHARE_FOR_CHANCES = 0.4  # of the progress shown


class Moment(TypedDict):
    seq: int  # of the position in which the choice was made
    played: str
    better: str


class CoachingReport(NamedTuple):
    chances: list[float]  # by seq
    luck: list[float]  # by seq: the change in the chance that came from the cards just shown
    stood: list[int]  # the seqs of the positions that no undo took back
    moments: list[Moment]  # the dearest first
    best_move: int | None  # its seq


def look_back(
    positions: Sequence[Position],
    actions: Sequence[Action],
    suits: int,
    hints: Collection[int] = (),
    on_progress: Callable[[float], None] = lambda share: None,
) -> CoachingReport:
    """`positions` has the opening, and the one after each action. `hints` are seqs."""
    coach, kept = Coach(suits, BEST), unwind_undos(actions).kept
    stood = [0, *(seq + 1 for seq in kept)]
    tables, runs = zip(*((VisibleTable.of(each), each["runs"]) for each in positions), strict=True)
    chances, blind = _chances(coach, tables, actions, stood, on_progress)
    for seq in blind:
        if actions[seq - 1] is Command.DEAL and blind[seq] != chances[seq - 1]:
            blind[seq] = _chance_of_dealing(coach, tables[seq - 1], runs[seq - 1])
    graph = Graph(
        [chances[seq] for seq in stood],
        [blind.get(seq, chances[seq]) for seq in stood[1:]],
        [seq in blind for seq in stood[1:]],
    )
    choices = [Step(seq, tables[seq], runs[seq], actions[seq]) for seq in kept]
    moments = _Judge(coach, graph, choices).find_moments(on_progress)

    luck = [0.0] * len(chances)
    # After an undo, a step starts from a later seq than the one that the last step reached.
    for seqs in (stood, kept):
        for seq, chance in zip(seqs, graph.chances, strict=False):
            chances[seq] = chance
    for seq, chosen in zip(stood[1:], graph.chosen, strict=True):
        luck[seq] = round(chances[seq], DIGITS) - round(chosen, DIGITS)
    chances, luck = ([round(each, DIGITS) for each in figures] for figures in (chances, luck))
    # No praise for a plan that was undone, hinted or blamed, or that knew its card from an undo.
    unworthy = {*hints, *(moment["seq"] for moment in moments)}
    own = (
        stretch
        for stretch in stretches(positions, actions)
        if stretch.is_first_sight
        and stretch.shows_cards
        and stretch.steps[-1].seq in kept
        and unworthy.isdisjoint(range(stretch.steps[0].seq, stretch.steps[-1].seq + 1))
    )
    return CoachingReport(chances, luck, stood, moments, best_move(coach, own))


class _Judge:
    """Looks at the graph's falls, largest first, and corrects each that it looks at."""

    def __init__(self, coach: Coach, graph: Graph, choices: Sequence[Step]) -> None:
        self._coach, self._graph, self._choices = coach, graph, choices
        self._unseen = set(range(len(choices)))
        self._better: dict[int, Plan] = {}
        self._named: set[int] = set()
        self._played_out = 0

    def find_moments(self, on_progress: Callable[[float], None]) -> list[Moment]:
        graph = self._graph
        for _ in range(MOST_DROPS):
            large = [n for n in self._unseen if graph.fall(n) >= _least_cost(graph.chances[n])]
            if not large or not self._may_play_out:
                break
            share = self._played_out / SHORTLIST
            on_progress(_SHARE_FOR_CHANCES + (1 - _SHARE_FOR_CHANCES) * share)
            self._look_at(max(sorted(large), key=graph.fall))
        self._name_the_largest()
        named = [n for n in sorted(self._named) if graph.fall(n) >= 2 * 10**-DIGITS]
        return [self._moment(n) for n in nlargest(MOST_MOMENTS, named, graph.fall)]

    @property
    def _may_play_out(self) -> bool:
        has_time = self._coach.positions <= POSITIONS_IN_ALL - POSITIONS_FOR_A_MOMENT
        return has_time and self._played_out < SHORTLIST

    def _name_the_largest(self) -> None:
        """A reader sees it on the graph. With no time for playouts, the network's figure stands."""
        steps, fall = range(len(self._choices)), self._graph.fall
        # A little less, so that rounding cannot lift an unnamed one over the line.
        while steps and fall(step := max(steps, key=fall)) >= ALWAYS_NAMED - 10**-DIGITS:
            if step in self._better:
                self._named.add(step)
                return
            self._look_at(step)

    def _look_at(self, step: int) -> None:
        _, table, runs, action = self._choices[step]
        self._unseen.discard(step)
        if not (plans := _rival_plans(self._coach, table, action)):
            self._graph.correct(step, 0)
            return
        self._better[step] = plans[0]
        if self._may_play_out:
            self._played_out += 1
            cost, is_confirmed = _measure_cost(self._coach, *plans, table, runs)
            self._graph.correct(step, max(cost, 0))
            if is_confirmed:
                self._named.add(step)

    def _moment(self, step: int) -> Moment:
        choice, better = self._choices[step], self._better[step]
        return Moment(
            seq=choice.seq, played=str(choice.action), better=" ".join(map(str, better.actions))
        )


def _chances(
    coach: Coach,
    tables: Sequence[VisibleTable],
    actions: Sequence[Action],
    stood: list[int],
    on_progress: Callable[[float], None],
) -> tuple[list[float], dict[int, float]]:
    """That of each table, and for one that stood with new cards, that before they were seen."""
    known: dict[VisibleTable, float] = {}
    blind = {}
    undone = sorted(set(range(len(tables))) - set(stood))
    # The line that stood comes first, so that undos take nothing from its allowance.
    for done, seq in enumerate([*stood, *undone]):
        on_progress(_SHARE_FOR_CHANCES * done / len(tables))
        stands = done < len(stood)
        left = len(stood if stands else tables) - done
        share = (POSITIONS_FOR_CHANCES - coach.positions) // left
        params = _BEST._replace(budget=min(max(share, _LEAST_BUDGET), _BEST.budget))
        if tables[seq] not in known:
            known[tables[seq]] = coach.chance(coach.plan(tables[seq], params))
        if stands and seq and tables[seq].unseen < tables[seq - 1].unseen:
            blind[seq] = coach.chance(coach.plan_after(tables[seq - 1], actions[seq - 1], params))
    return [known[table] for table in tables], blind


def _chance_of_dealing(coach: Coach, table: VisibleTable, runs: Sequence[str]) -> float:
    """The mean over deals that could come, where the coach would move first.

    The network has seen only tables that are ready for a deal, and thinks too little of the others.
    """
    plan, params = coach.plan_after(table, Command.DEAL, _BEST), _BEST._replace(budget=3000)
    tried = fixed_shuffles(table, coach.suits, runs, DEALS_TRIED)
    return float(np.mean([coach.chance_later(plan, each, params, table.stock) for each in tried]))


def _rival_plans(coach: Coach, table: VisibleTable, action: Action) -> tuple[Plan, Plan] | None:
    """The coach's, and the best that begins with `action`. None if they start or end alike."""
    better = coach.plan(table, _BEST)
    if better.actions[:1] in ((), (action,)):
        return None
    played = coach.plan_after(table, action, _BEST)
    return None if sorted(better.end.piles) == sorted(played.end.piles) else (better, played)


def _least_cost(chance: float) -> float:
    """In a game that is nearly decided, a small change in the chance is a large one in the odds."""
    return max(LEAST_SHARE * min(chance, 1 - chance), 10**-DIGITS)


def _measure_cost(
    coach: Coach, better: Plan, played: Plan, table: VisibleTable, runs: Sequence[str]
) -> tuple[float, bool]:
    """How much better the one plan does over shuffles of the unseen cards, and if that is sure."""
    stock = table.stock - DEALS_PLAYED_OUT * COLUMNS
    limit = coach.positions + POSITIONS_FOR_A_MOMENT
    least, gains = _least_cost(coach.chance(better)), []
    for hidden in fixed_shuffles(table, coach.suits, runs, MOST_PLAYOUTS):
        chances = [coach.chance_later(plan, hidden, _QUICK, stock) for plan in (better, played)]
        gains.append(chances[0] - chances[1])
        cost, error = float(np.mean(gains)), np.std(gains) / np.sqrt(len(gains))
        is_clear = cost >= CLEAR * error > 0 or cost + error < least
        if coach.positions > limit or (is_clear and len(gains) % PLAYOUTS_AT_ONCE == 0):
            break
    return cost, bool(cost >= max(least, CONFIDENCE * error))
