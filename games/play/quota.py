"""How much anyone may store in a day, counted in actions. One takes up to 150 bytes.

A ranked game counts apart until far past any real length, so practice never costs anyone a place.
"""

from games.play.models import Game
from plumbing.limits import DAY, Limit

# A long game has 300 actions.
ACTIONS = Limit("actions", per_account=200_000, per_address=30_000, seconds=DAY)
# For all the accounts at one address together. Each is above what an office of 500 plays.
NETWORK_ACTIONS = Limit("network-actions", per_account=0, per_address=300_000, seconds=DAY)
NETWORK_RANKED = Limit("network-ranked", per_account=0, per_address=600_000, seconds=DAY)
FREE_IN_A_RANKED_GAME = 2000

# What each thing counts as.
MOVES_AT_ONCE = 10
HINT = 2
GAME = 20
HOUSE_GAMES = 100
INHERITED_FOR_ONE = 10
GUEST = 5
REVIEW = 10
COACHED_FOR_ONE = 8


def counts_as_ranked(game: Game) -> bool:
    return game.ranked and game.seq < FREE_IN_A_RANKED_GAME
