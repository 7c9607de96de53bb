"""Simulated players, honest and not, for `spider demo` and the fair-play benchmark.

Nothing here runs on a real site. docs/developers/figures.md says how often each cheat is caught.
"""
