"""The second step: what makes a proven puzzle easy or hard."""

from collections.abc import Sequence
from typing import TypedDict

from games.engine import Move
from games.engine.visible import Piles, carry, fits, run_length
from games.learning.puzzles.proof import Proof, legal_moves


class Tags(TypedDict):
    starts: int  # legal first moves
    right_starts: int
    tempting_starts: int  # wrong ones that look useful
    odd_moves: int  # those of the solution that do not look useful
    tables: int  # that the proof searched


def tag(piles: Piles, solution: Sequence[Move], proof: Proof) -> Tags:
    starts, odd, now = list(legal_moves(piles)), 0, piles
    for move in solution:
        odd += not _looks_useful(now, move)
        now = carry(now, *move)
    wrong = (move for move in starts if move not in proof.right_starts)
    return {
        "starts": len(starts),
        "right_starts": len(proof.right_starts),
        "tempting_starts": sum(_looks_useful(piles, move) for move in wrong),
        "odd_moves": odd,
        "tables": proof.tables,
    }


def _looks_useful(piles: Piles, move: Move) -> bool:
    """A whole run goes onto its own suit, or off a card that it does not fit and onto one."""
    pile, target = piles[move.source], piles[move.target]
    if not target or move.size < run_length(pile):
        return False
    head, under = pile[-move.size], pile[: -move.size][-1:]
    return head + 1 == target[-1] or not (under and fits(head, under[0]))
