"""Players who lean on the site's own engines. Each sees only the face-up cards."""

from collections.abc import Iterator
from random import Random

from games.coach.advice import Adviser
from games.coach.levels import Level
from games.coach.params import LEVEL_PARAMS, SearchParams
from games.coach.player import Coach
from games.engine import Action, Command, GameState, Move, Position, position
from games.engine.rules import COLUMNS
from games.engine.visible import VisibleTable
from games.simulation.cheats import Line
from games.simulation.honest import useful_moves

SCOUTS_TRIES = 30
# Master's judgement with a twentieth of its search, so that 30 games take a second.
SCOUTS_BOT = LEVEL_PARAMS[Level.MASTER]._replace(budget=2500)

_PATIENCE = 600  # actions
_UNDOES = 0.7


def similar_to(params: SearchParams, suits: int, random: Random, wobble: float = 0.3) -> Adviser:
    """About as strong, but it breaks ties and weighs things a little differently at each turn."""
    coach = Coach(suits, Level.MASTER)

    def advise(seen: Position) -> list[Action]:
        table, order = VisibleTable.of(seen), random.sample(range(COLUMNS), COLUMNS)
        weights = (params.budget, params.margin, params.value_weight, params.waste_cost)
        budget, margin, value, waste = (
            round(weight * random.uniform(1 - wobble, 1 + wobble)) for weight in weights
        )
        varied = SearchParams(budget, margin, value, waste)
        plan = coach.plan(table._replace(piles=tuple(table.piles[i] for i in order)), varied)
        return [
            Move(order[a.source], a.size, order[a.target]) if isinstance(a, Move) else a
            for a in plan.actions
        ]

    return advise


def following(opening: GameState, adviser: Adviser, random: Random, own: float = 0) -> Line:
    """A whole game. The share `own` of its moves are other than those advised, where any is."""
    state, line = opening, list[Action]()
    while not state.is_over and state.seq < _PATIENCE and (plan := adviser(position(state))):
        for advised in plan:
            action = _own_move(state, advised, random) if random.random() < own else advised
            state = state.apply(action)
            line.append(action)
            if action != advised:
                break
    return line


def exploring(opening: GameState, adviser: Adviser, random: Random) -> Line:
    """A whole game. Where new cards leave nothing to do, it often undoes and tries again."""
    state, line = opening, list[Action]()
    while not state.is_over and state.seq < _PATIENCE and (plan := adviser(position(state))):
        before = state.apply_all(plan[:-1])
        state = before.apply(plan[-1])
        line += plan
        is_let_down = state.table.unseen < before.table.unseen and not state.is_over
        if is_let_down and not useful_moves(state.table, 0, random) and random.random() < _UNDOES:
            second_try: Line = [Command.UNDO, _own_move(before, plan[-1], random)]
            state = state.apply_all(second_try)
            line += second_try
    return line


def blind_games(
    opening: GameState, suits: int, random: Random, bot: SearchParams = SCOUTS_BOT
) -> Iterator[Line]:
    """Each is honest. To choose among them takes knowing the deal."""
    adviser = similar_to(bot, suits, random, wobble=0.6)
    return (following(opening, adviser, random) for _ in range(SCOUTS_TRIES))


def _own_move(state: GameState, advised: Action, random: Random) -> Action:
    moves = [*useful_moves(state.table, 2, random), *state.table.legal_moves()]
    return next((move for move in moves if move != advised), advised)
