"""What each level of play asks of the search."""

from typing import NamedTuple

from games.coach.levels import BEST, Level


class Order(NamedTuple):
    """What the order of search adds to the hint planner's costs, for each of these in a node.

    A turned card is made dearer, or the search would spend itself on plans that run on past one.
    """

    gap: int = -90
    turned_card: int = 300
    first_turned_card: int = 0
    move: int = 12
    waste: int = 120
    full_run: int = 0
    staleness: int = 0
    guided_staleness: int = 0  # in place of all the others, once the network guides the search


class SearchParams(NamedTuple):
    budget: int  # positions to look at
    margin: int = 0  # how much dearer than the cheapest of its kind a node may be, and be evaluated
    value_weight: int = 0  # what a unit of the network's value is worth in costs
    waste_cost: int = 0  # of a move that joins no cards in suit, where the value is 1
    endgame: int = 1  # times the budget, once the stock is empty
    guided: int = 0  # the last per cent of the budget, which goes where the network likes
    order: Order = Order()


# Ratings rest on the house's levels, so those must never change. After a change to `best`, train
# it again, and run `benchmarks.coach`, `benchmarks.coaching` and `benchmarks.accuracy`.
LEVEL_PARAMS: dict[str, SearchParams] = {
    Level.NOVICE: SearchParams(budget=12),
    Level.CLUB: SearchParams(budget=35),
    Level.EXPERT: SearchParams(budget=600, margin=400, value_weight=10_000, waste_cost=40),
    Level.MASTER: SearchParams(budget=50_000, margin=1500, value_weight=20_000, waste_cost=150),
    BEST: SearchParams(
        budget=125_000,
        margin=1500,
        value_weight=30_000,
        waste_cost=10,
        endgame=2,
        guided=30,
        order=Order(
            gap=-110,
            turned_card=250,
            first_turned_card=450,
            waste=80,
            full_run=-600,
            staleness=100,
            guided_staleness=300,
        ),
    ),
}
