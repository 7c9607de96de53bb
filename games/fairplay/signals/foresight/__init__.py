"""Evidence that a player knew hidden cards.

Just before a card first shows, every unseen card gets a weight from what the player has seen and
done. The evidence starts at 1, and is multiplied by the real card's weight over the mean weight.
To an honest player each new card is a uniform draw from the unseen ones, so each factor has a mean
of 1. By Ville's inequality, the evidence then reaches N in at most 1 of N honest games.

That bound holds over many deals, not among the players of one. It assumes a plain shuffle: if
challenges keep only a share p of deals, because the solver won those, it is 1 in pN.
"""

from games.fairplay.signals.foresight.evidence import Evidence, weigh
from games.fairplay.signals.foresight.reading import foresight

__all__ = ["Evidence", "foresight", "weigh"]
