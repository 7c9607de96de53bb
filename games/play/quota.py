"""How much anyone may store in a day, counted in actions. One takes up to 150 bytes.

A ranked game is not counted until far past any real length, so no quota costs a player a place.
"""

from games.play.models import Game
from plumbing.limits import Limit

# A long game has 300 actions.
ACTIONS = Limit("actions", per_account=200_000, per_address=30_000, seconds=24 * 60 * 60)
FREE_IN_A_RANKED_GAME = 2000

# What each thing counts as.
MOVES_AT_ONCE = 10
HINT = 2
GAME = 20
INHERITED_FOR_ONE = 10
GUEST = 5
REVIEW = 10
COACHED_FOR_ONE = 8


def is_counted(game: Game) -> bool:
    return not game.ranked or game.seq >= FREE_IN_A_RANKED_GAME
