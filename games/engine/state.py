"""A game at one moment, hidden cards included. Players get `view.position` of it instead."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from games.engine.cards import Cards
from games.engine.errors import GameOver, NothingToUndo
from games.engine.notation import Action, Command, Move
from games.engine.rules import RUNS_TO_WIN, UNDO_LIMIT, Rules, Status, score
from games.engine.table import Step, Table


@dataclass(frozen=True, slots=True)
class GameState:
    table: Table
    seq: int = 0  # accepted actions, undos included
    history: tuple[Step, ...] = ()  # the steps that can be undone, latest last
    status: Status = Status.PLAYING

    @classmethod
    def start(cls, rules: Rules, cards: Cards) -> "GameState":
        return cls(Table.lay_out(rules, cards))

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def score(self) -> int:
        return score(self.seq, len(self.table.runs))

    def shows_more_than(self, before: "GameState") -> bool:
        """Whether cards have been dealt or turned up since `before`."""
        return self.table.unseen < before.table.unseen

    def legal_actions(self) -> list[Action]:
        """Every move and deal that `apply` would accept. Undo is left out."""
        if self.is_over:
            return []
        deal = [Command.DEAL] if self.table.can_deal else []
        return [*self.table.legal_moves(), *deal]

    def apply(self, action: Action) -> "GameState":
        """The state after `action`. Raises a `Refusal` if the rules forbid it."""
        if self.is_over:
            raise GameOver
        if action is Command.UNDO:
            return self._undo()
        table, step = self.table.move(action) if isinstance(action, Move) else self.table.deal()
        state = GameState(table, self.seq + 1, (*self.history, step)[-UNDO_LIMIT:])
        return state.end(Status.WON) if len(table.runs) == RUNS_TO_WIN else state

    def apply_all(self, actions: Iterable[Action]) -> "GameState":
        return reduce(GameState.apply, actions, self)

    def end(self, status: Status) -> "GameState":
        return replace(self, status=status, history=())

    def _undo(self) -> "GameState":
        if not self.history:
            raise NothingToUndo
        return GameState(self.table.take_back(self.history[-1]), self.seq + 1, self.history[:-1])
