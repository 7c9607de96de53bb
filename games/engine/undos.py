"""Which actions of a game its undos took back."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.notation import Action, Command


class Unwound(NamedTuple):
    """Each action is known by its index, which is the seq at which it was played."""

    kept: list[int]  # the moves and deals that no undo took back, in order
    undone: dict[int, int]  # for each undo, the action that it took back


def unwind_undos(actions: Iterable[Action]) -> Unwound:
    kept: list[int] = []
    undone = {}
    for seq, action in enumerate(actions):
        if action is Command.UNDO:
            undone[seq] = kept.pop()
        else:
            kept.append(seq)
    return Unwound(kept, undone)
