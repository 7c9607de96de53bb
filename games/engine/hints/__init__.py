"""Hints, planned over the cards that the player can see. docs/hints.md explains how."""

from games.engine.hints.advice import suggest

__all__ = ["suggest"]
