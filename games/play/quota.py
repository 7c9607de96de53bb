"""How much anyone may store in a day, counted in actions. One takes up to 140 bytes.

Ranked games are not counted, so that no quota can cost a player their place.
"""

from plumbing.limits import Limit

# A long game has 300 actions.
ACTIONS = Limit("actions", per_account=200_000, per_address=30_000, seconds=24 * 60 * 60)

# What each thing counts as.
MOVES_AT_ONCE = 10
HINT = 1
GAME = 20
INHERITED_FOR_ONE = 10
GUEST = 5
REVIEW = 10
