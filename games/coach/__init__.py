"""A player that sees only what a person sees. Web processes import only `levels`: no numba."""
