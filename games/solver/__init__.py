"""A solver that sees every card. Importing it loads numba, so web processes must not."""

from games.solver.result import Line, Progress, Prospect, SolverResult
from games.solver.search import solve, warm_up
from games.solver.style import DEFAULT, Style

__all__ = ["DEFAULT", "Line", "Progress", "Prospect", "SolverResult", "Style", "solve", "warm_up"]
