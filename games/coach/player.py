"""The coach as Python uses it: plans, chances, and whole games."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.coach.levels import Level
from games.coach.network import Network, load
from games.coach.nodes import ROOT
from games.coach.playout import play_out, shuffles
from games.coach.search import SearchParams, search
from games.coach.state import get_table, new_state, set_table
from games.coach.steps import moves_for
from games.engine import Action, Command, GameState, Move, position
from games.engine.rules import COLUMNS
from games.engine.visible import VisibleTable
from games.search.jit import Array
from games.search.moves import to_move

# After a change here or to the weights, run `benchmarks.coach` and `benchmarks.coaching`, and copy
# Master's wins to levels.py. The house's stored games stay as they are.
LEVEL_PARAMS = {
    Level.NOVICE: SearchParams(budget=12),
    Level.CLUB: SearchParams(budget=35),
    Level.EXPERT: SearchParams(budget=600, margin=400, value_weight=10_000, waste_cost=40),
    Level.MASTER: SearchParams(budget=50_000, margin=1500, value_weight=20_000, waste_cost=150),
}
_STAYING = SearchParams(budget=1)


class Plan(NamedTuple):
    """What to play before looking at a new card. It has no actions if nothing is left to try."""

    actions: tuple[Action, ...]
    end: VisibleTable  # before any deal
    value: int  # the network's

    @property
    def deals(self) -> bool:
        return Command.DEAL in self.actions


class Coach:
    """Each thread needs its own. No answer depends on an earlier one."""

    def __init__(self, suits: int, network: Network | None = None) -> None:
        self.suits, self._network = suits, network or load()
        self._state = new_state(self._network.weights, suits)
        self._nodes = self._state["nodes"]

    @property
    def positions(self) -> int:
        """How many it has searched."""
        return int(self._state["positions"])

    def plan(self, table: VisibleTable, params: SearchParams) -> Plan:
        set_table(self._state, table)
        best = search(self._state, params)
        actions: list[Action] = []
        for step in self._steps_to(best):
            if table.is_turning:
                break
            for move in moves_for(step, table.piles):
                actions.append(move)
                table = table.after(move)
        if table.stock and not table.is_turning:
            actions.append(Command.DEAL)
        return Plan(tuple(actions), table, int(self._nodes["value"][best]))

    def plan_after(self, table: VisibleTable, action: Action, params: SearchParams) -> Plan:
        """The best plan that begins with this move or deal."""
        if not isinstance(action, Move):
            return self.plan(table, _STAYING)
        rest = self.plan(table.after(action), params)
        return rest._replace(actions=(action, *rest.actions))

    def chance(self, plan: Plan) -> float:
        """That Master wins, once it has played this."""
        end = plan.end
        if end.is_won or not (plan.actions or end.is_turning):
            return float(end.is_won)
        return self._network.chance(plan.value, end.unseen, self.suits)

    def chance_later(self, plan: Plan, hidden: Array, params: SearchParams, stock: int) -> float:
        """After playing on with the unseen cards lying so, until the stock is down to that."""
        set_table(self._state, plan.end)
        best = play_out(self._state, params, hidden, plan.deals, stock)
        if (end := get_table(self._state)).stock > stock:
            return float(end.is_won)
        return self._network.chance(int(self._nodes["value"][best]), end.unseen, self.suits)

    def play(self, game: GameState, level: Level) -> Iterator[tuple[Plan, GameState]]:
        """Each plan to the end of the game, and where it leads once the engine has played it."""
        while not game.is_over:
            plan = self.plan(VisibleTable.of(position(game)), LEVEL_PARAMS[level])
            if not plan.actions:
                return
            game = game.apply_all(plan.actions)
            yield plan, game

    def finish(self, game: GameState, level: Level) -> tuple[list[Action], GameState]:
        """Every action to the end of the game, and that end."""
        actions: list[Action] = []
        for plan, reached in self.play(game, level):
            actions, game = [*actions, *plan.actions], reached
        return actions, game

    def _steps_to(self, number: int) -> list[Move]:
        steps = []
        while number != ROOT:
            steps.append(to_move(int(self._nodes["step"][number])))
            number = self._nodes["parent"][number]
        return steps[::-1]


def warm_up() -> None:
    """Compile the search and the playouts, or load them from the cache on disk."""
    coach, table = Coach(1), VisibleTable((b"",) * COLUMNS, stock=0)
    [hidden] = shuffles(table, [], 1, np.random.default_rng(0))
    coach.chance_later(coach.plan(table, _STAYING), hidden, _STAYING, table.stock)
