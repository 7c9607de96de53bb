"""When a signal fires. An operator overrides any of these with SPIDER_FAIR_PLAY."""

from dataclasses import dataclass, fields, replace
from math import isfinite

# Raise this when a default changes, or what a signal measures.
VERSION = 4


@dataclass(frozen=True)
class Thresholds:
    # These are log10 of the evidence.
    foresight: float = 3
    foresight_overwhelming: float = 6
    form: float = 3
    form_overwhelming: float = 4
    engine_play: float = 4
    engine_play_overwhelming: float = 10

    pace_samples: float = 15  # new cards answered, before speed or evenness is judged
    pace_seconds: float = 0.35  # a typical move takes less
    pace_spread: float = 0.15  # the middle half of the pauses spans less, over their median
    pace_look_seconds: float = 0.7  # a typical look at a fresh deal takes less

    copied_moves: float = 40  # shared in one stretch, beyond what the field shares
    copied_common_lines: float = 3  # other lines through a table that make it common ground

    too_good_field: float = 10  # other games on the deal
    too_good_par: float = 1.15  # near par: at most this many times par
    too_good_lead: float = 0.7  # far ahead: at most this share of the median winner's line
    too_good_undos: float = 10  # this many exploring undos explain a short line

    @classmethod
    def parse(cls, text: str) -> "Thresholds":
        """From `name=number, name=number`. Raises ValueError, naming the fault."""
        names = [field.name for field in fields(cls)]
        overrides = {}
        for item in filter(None, map(str.strip, text.split(","))):
            name, _, number = map(str.strip, item.partition("="))
            if name not in names:
                raise ValueError(f"{name!r} is not one of {', '.join(names)}")
            try:
                overrides[name] = float(number)
            except ValueError:
                raise ValueError(f"{name} needs a number, not {number!r}") from None
            if not isfinite(overrides[name]) or overrides[name] <= 0:
                raise ValueError(f"{name} must be above 0")
        return replace(cls(), **overrides)

    @property
    def version(self) -> str:
        """Stored with each signal, so that a case says which thresholds opened it."""
        changed = (f for f in fields(self) if getattr(self, f.name) != f.default)
        return ", ".join([f"v{VERSION}", *(f"{f.name}={getattr(self, f.name):g}" for f in changed)])
