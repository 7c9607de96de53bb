"""The coach as Python uses it: plans, chances, and whole games."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.coach.carrying import moves_for
from games.coach.knowledge import Knowledge, load
from games.coach.levels import Level
from games.coach.playout import Lie, lies_for, play_out
from games.coach.scene import Scene, unseen_cards
from games.coach.search import MIND, START, Manner, search
from games.coach.sight import sight_of
from games.engine import Action, Command, GameState, Move, Rules, position, shuffle
from games.engine.rules import RUNS_TO_WIN
from games.solver.runs import decode_action

MANNERS = {
    Level.NOVICE: Manner(budget=12, margin=0, trust=0, haste=0),
    Level.CLUB: Manner(budget=35, margin=0, trust=0, haste=0),
    Level.EXPERT: Manner(budget=600, margin=400, trust=10_000, haste=40),
    Level.MASTER: Manner(budget=50_000, margin=1500, trust=20_000, haste=150),
}
_STAYING = Manner(budget=1, margin=0, trust=0, haste=0)


class Plan(NamedTuple):
    """What to play before looking at a new card. It has no actions if nothing is left to try."""

    actions: tuple[Action, ...]
    end: Scene  # before any deal
    value: int  # see network.py

    @property
    def deals(self) -> bool:
        return Command.DEAL in self.actions


class Coach:
    """Each thread needs its own. No answer depends on an earlier one."""

    def __init__(self, knowledge: Knowledge | None = None) -> None:
        self._knowledge = knowledge or load()
        self._mind = np.zeros(1, MIND)[0]
        self._mind["weights"] = self._knowledge.weights

    @property
    def positions(self) -> int:
        """How many it has searched."""
        return int(self._mind["positions"])

    def plan(self, scene: Scene, manner: Manner) -> Plan:
        self._mind["sight"] = sight_of(*scene)
        best = search(self._mind, manner)
        actions: list[Action] = []
        for step in self._steps_to(best):
            if scene.is_turning:
                break
            for move in moves_for(step, scene.piles):
                actions.append(move)
                scene = scene.after(move)
        if scene.stock and not scene.is_turning:
            actions.append(Command.DEAL)
        return Plan(tuple(actions), scene, self._value(best))

    def plan_after(self, scene: Scene, action: Action, manner: Manner) -> Plan:
        """The best plan that begins with this move or deal."""
        if not isinstance(action, Move):
            return self.plan(scene, _STAYING)
        rest = self.plan(scene.after(action), manner)
        return rest._replace(actions=(action, *rest.actions))

    def chance(self, plan: Plan) -> float:
        """That Master wins, once it has played this."""
        end = plan.end
        if end.is_won or not (plan.actions or end.is_turning):
            return float(end.is_won)
        return self._knowledge.chance(plan.value, end.unseen, end.suits)

    def chance_later(self, plan: Plan, lie: Lie, manner: Manner, stock: int) -> float:
        """After playing on with the unseen cards lying so, until the stock is down to that."""
        self._mind["sight"] = sight_of(*plan.end)
        best = play_out(self._mind, manner, lie, plan.deals, stock)
        sight = self._mind["sight"]
        if sight["stock"] > stock:
            return float(sight["removed"] == RUNS_TO_WIN)
        unseen = int(sight["stock"]) + int(sight["hidden"].sum())
        return self._knowledge.chance(self._value(best), unseen, plan.end.suits)

    def play(self, state: GameState, suits: int, level: Level) -> Iterator[tuple[Plan, GameState]]:
        """Each plan to the end of the game, and where it leads once the engine has played it."""
        while not state.is_over:
            plan = self.plan(Scene.of(position(state), suits), MANNERS[level])
            if not plan.actions:
                return
            for action in plan.actions:
                state = state.apply(action)
            yield plan, state

    def finish(self, state: GameState, suits: int, level: Level) -> tuple[list[Action], GameState]:
        """Every action to the end of the game, and that end."""
        actions: list[Action] = []
        for plan, reached in self.play(state, suits, level):
            actions, state = [*actions, *plan.actions], reached
        return actions, state

    def _steps_to(self, number: int) -> list[Move]:
        stops, steps = self._mind["stops"], []
        while number != START:
            steps.append(decode_action(int(stops["step"][number])))
            number = stops["previous"][number]
        return [step for step in reversed(steps) if isinstance(step, Move)]

    def _value(self, number: int) -> int:
        return int(self._mind["stops"]["value"][number])


def warm_up() -> None:
    """Compile the search and the playouts, or load them from the cache on disk."""
    opening = GameState.start(Rules.CLASSIC, shuffle("warm-up", 1))
    coach, scene = Coach(), Scene.of(position(opening), 1)
    [lie] = lies_for(sight_of(*scene), unseen_cards(scene, []), 1, np.random.default_rng(0))
    coach.chance_later(coach.plan(scene, _STAYING), lie, _STAYING, scene.stock)
