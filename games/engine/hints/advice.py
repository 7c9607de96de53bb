"""From plans to one hint, in such a way that following hints never repeats a position.

The planner has no memory, and its search is cut short, so two positions could each recommend the
other. Hence a move that can be reversed is hinted only if the best plan from the next position is
strictly cheaper than the best plan from this one.
docs/developers/hints-and-solver.md has the whole argument.
"""

from games.engine.hints.layout import Layout, options
from games.engine.hints.search import Plan, best_plan, better_plans
from games.engine.notation import Action, Command, Move
from games.engine.view import Position

CORNERED_STEPS = 10  # how far a plan is followed through cornered positions, at a search a step


def suggest(position: Position) -> Action | None:
    """The next move or deal, or None when nothing useful is left. Only columns and stock count."""
    layout = Layout.of(position)
    plan = best_plan(layout)
    if _holds_up(layout, plan, CORNERED_STEPS):
        return plan.first
    if layout.has_stock and not layout.must_fill_gap:
        return Command.DEAL
    return _cheapest(_progress(layout) or _gap_fillers(layout))


def _holds_up(layout: Layout, plan: Plan, steps: int) -> bool:
    """Whether the plan's first move can be hinted with no risk of coming back here."""
    if plan.first is None:
        return False
    if layout.is_progress(plan.first):
        return True
    after = layout.after(plan.first)
    if not _is_cornered(after):
        return any(sequel.cost < plan.cost for sequel in better_plans(after))
    if steps == 0:
        return False
    sequel = best_plan(after)
    return sequel.cost < plan.cost and _holds_up(after, sequel, steps - 1)


def _is_cornered(layout: Layout) -> bool:
    """Whether, without a plan, the only thing to hint would be a move that can be reversed."""
    return layout.must_fill_gap and not _progress(layout)


def _progress(layout: Layout) -> dict[Move, int]:
    return {move: cost for move, cost in _moves(layout).items() if layout.is_progress(move)}


def _gap_fillers(layout: Layout) -> dict[Move, int]:
    if not layout.must_fill_gap:
        return {}
    return {move: cost for move, cost in _moves(layout).items() if not layout.piles[move.target]}


def _moves(layout: Layout) -> dict[Move, int]:
    return {
        Move(source, size, target): change
        for source, size, target, change, _, _ in options(layout.piles)
    }


def _cheapest(moves: dict[Move, int]) -> Move | None:
    return min(moves, key=moves.__getitem__, default=None)
