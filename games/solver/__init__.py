"""A solver that sees every card. docs/developers/hints-and-solver.md explains the search.

Importing this package loads numba, so web processes must not.
"""

from games.solver.outcome import Outcome, Progress, Prospect
from games.solver.search import solve, warm_up
from games.solver.style import DEFAULT, Style

Verdict = Prospect  # The released name.

__all__ = ["DEFAULT", "Outcome", "Progress", "Prospect", "Style", "Verdict", "solve", "warm_up"]
