"""Hints, planned over the cards that the player can see: docs/developers/hints-and-solver.md."""

from games.engine.hints.advice import suggest

__all__ = ["suggest"]
