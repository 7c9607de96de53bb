"""From plans to one hint, in such a way that following hints never repeats a position.

The search has no memory and is cut short, so two positions could each recommend the other. Dealing,
turning a card, clearing a break and removing a run are progress: no move reverses them. Any other
move is hinted only if the best plan after it is strictly cheaper. That cost depends on the position
alone, so it cannot fall all the way round a circle.

A position is cornered if a gap blocks the deal and no move makes progress. With no plan there, the
hint fills a gap, which can be reversed. So a plan may enter one only if the plan from there holds
up too. A cornered position with no such plan is reached only by progress, or from more gaps.
"""

from games.engine.cards import KING
from games.engine.hints.moves import options
from games.engine.hints.search import ScoredPlan, best_plan, better_plans
from games.engine.notation import Action, Command, Move
from games.engine.view import Position
from games.engine.visible import VisibleTable, fits, run_length

CORNERED_STEPS = 10  # how far a plan is followed through cornered positions, at a search a step


def suggest(position: Position) -> Action | None:
    """The next move or deal, or None when nothing useful is left. Only columns and stock count."""
    table = VisibleTable.of(position)
    return choose(table, best_plan(table))


def choose(table: VisibleTable, plan: ScoredPlan) -> Action | None:
    if _holds_up(table, plan, CORNERED_STEPS):
        return plan.first
    if table.stock and not table.must_fill_gap:
        return Command.DEAL
    costs = {Move(*option[:3]): option[3] for option in options(table.piles)}
    moves = [move for move in costs if _is_progress(table, move)]
    if not moves and table.must_fill_gap:
        moves = [move for move in costs if not table.piles[move.target]]
    return min(moves, key=costs.__getitem__, default=None)


def _holds_up(table: VisibleTable, plan: ScoredPlan, steps: int) -> bool:
    """Whether the plan's first move can be hinted with no risk of coming back here."""
    if plan.first is None:
        return False
    if _is_progress(table, plan.first):
        return True
    after = table.after(plan.first)
    if not _is_cornered(after):
        return any(sequel.cost < plan.cost for sequel in better_plans(after))
    if steps == 0:
        return False
    sequel = best_plan(after)
    return sequel.cost < plan.cost and _holds_up(after, sequel, steps - 1)


def _is_cornered(table: VisibleTable) -> bool:
    moves = (Move(*option[:3]) for option in options(table.piles))
    return table.must_fill_gap and not any(_is_progress(table, move) for move in moves)


def _is_progress(table: VisibleTable, move: Move) -> bool:
    source, target = table.piles[move.source], table.piles[move.target]
    rest, cards = source[: -move.size], source[-move.size :]
    return (bool(rest) and not fits(cards[0], rest[-1])) or run_length(target + cards) == KING
