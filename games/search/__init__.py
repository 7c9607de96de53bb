"""What the solver and the coach share: how they are compiled, and how they pack cards and moves.

It loads numba, so what they also share with the hint planner is in the engine: `visible.py` and
`hints/costs.py`.
"""
