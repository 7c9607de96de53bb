"""The coach as Python uses it: plans, chances, and whole games."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.coach.levels import BEST
from games.coach.network import BEST_FILE, HOUSE_FILE, load
from games.coach.nodes import ROOT
from games.coach.outlook import OUTLOOK, look_at_each
from games.coach.params import LEVEL_PARAMS, SearchParams
from games.coach.playout import play_out, shuffles
from games.coach.search import search
from games.coach.state import get_table, new_state, set_table
from games.coach.steps import moves_for
from games.engine import Action, Command, GameState, Move, position
from games.engine.rules import COLUMNS
from games.engine.visible import VisibleTable
from games.search.jit import Array
from games.search.moves import to_move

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
    """One level of play. Each thread needs its own. No answer depends on an earlier one."""

    def __init__(self, suits: int, level: str) -> None:
        self.suits, self._params = suits, LEVEL_PARAMS[level]
        self._network = load(BEST_FILE if level == BEST else HOUSE_FILE)
        self._state = new_state(self._network.weights, suits)
        self._nodes = self._state["nodes"]

    @property
    def positions(self) -> int:
        """How many it has searched."""
        return int(self._state["positions"])

    def plan(self, table: VisibleTable, params: SearchParams | None = None) -> Plan:
        set_table(self._state, table)
        best = search(self._state, params or self._params)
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
        """That `best` wins, once it has played this. The other levels cannot tell."""
        end = plan.end
        if end.is_won or not (plan.actions or end.is_turning):
            return float(end.is_won)
        return self.chance_at(plan.value, end)

    def chance_at(self, value: int, table: VisibleTable) -> float:
        return self._network.chance(value, table.unseen, self.suits)

    def chance_later(self, plan: Plan, hidden: Array, params: SearchParams, stock: int) -> float:
        """After playing on with the unseen cards lying so, until the stock is down to that."""
        set_table(self._state, plan.end)
        best = play_out(self._state, params, hidden, plan.deals, stock)
        if (end := get_table(self._state)).stock > stock:
            return float(end.is_won)
        return self.chance_at(int(self._nodes["value"][best]), end)

    def outlooks(
        self, table: VisibleTable, action: Action, hidden: Array, params: SearchParams
    ) -> Array:
        """After an action that shows cards: one OUTLOOK for each way that they may lie."""
        set_table(self._state, table.after(action) if isinstance(action, Move) else table)
        start, out = self._state["columns"].copy(), np.empty(len(hidden), OUTLOOK)
        look_at_each(self._state, params, start, hidden, action is Command.DEAL, out)
        return out

    def play(self, game: GameState) -> Iterator[tuple[Plan, GameState]]:
        """Each plan to the end of the game, and where it leads once the engine has played it."""
        while not game.is_over:
            plan = self.plan(VisibleTable.of(position(game)))
            if not plan.actions:
                return
            game = game.apply_all(plan.actions)
            yield plan, game

    def finish(self, game: GameState) -> tuple[list[Action], GameState]:
        """Every action to the end of the game, and that end."""
        actions: list[Action] = []
        for plan, reached in self.play(game):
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
    coach, table = Coach(1, BEST), VisibleTable((b"",) * COLUMNS, stock=0)
    hidden = shuffles(table, [], 1, np.random.default_rng(0))
    coach.chance_later(coach.plan(table, _STAYING), hidden[0], _STAYING, table.stock)
    coach.outlooks(table, Command.DEAL, hidden, _STAYING)
