"""Evidence that a player knew hidden cards. docs/foresight.md gives the method and its limits."""

from games.fairplay.signals.foresight.evidence import Evidence, weigh
from games.fairplay.signals.foresight.reading import foresight

__all__ = ["Evidence", "foresight", "weigh"]
