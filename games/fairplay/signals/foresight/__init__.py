"""Evidence that a player knew hidden cards. docs/developers/foresight.md gives the method."""

from games.fairplay.signals.foresight.evidence import Evidence, weigh
from games.fairplay.signals.foresight.reading import foresight

__all__ = ["Evidence", "foresight", "weigh"]
