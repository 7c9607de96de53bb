"""Names inside plain text, where there is no <bdi> to keep them apart."""

import unicodedata

_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def isolate(name: str) -> str:
    """Stops a right-to-left name from turning round its neighbours. Others gain nothing hidden."""
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
