"""A player that sees only what a person sees. docs/developers/coach.md explains it.

Every module here but `levels` loads numba, so web processes import that one alone.
"""
