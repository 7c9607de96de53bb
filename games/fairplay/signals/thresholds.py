"""When a signal fires. An operator overrides any of these with SPIDER_FAIR_PLAY."""

from dataclasses import dataclass, fields, replace
from math import isfinite

# Raise this when a default changes, or what a signal measures.
VERSION = 1


@dataclass(frozen=True)
class Thresholds:
    # Both are log10 of the evidence.
    foresight: float = 3
    foresight_overwhelming: float = 6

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
