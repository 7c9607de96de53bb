"""Hints, planned over the cards that the player can see."""

from games.engine.hints.planner import suggest
from games.engine.hints.reasons import ExplainedHint, plan_hint

__all__ = ["ExplainedHint", "plan_hint", "suggest"]
