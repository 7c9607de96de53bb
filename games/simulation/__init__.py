"""Simulated players, honest and not, for `spider demo` and the fair-play benchmark.

Nothing here runs on a real site. docs/operators/signals.md describes the players.
"""
