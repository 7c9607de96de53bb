"""Each part takes a new site and a scale, which is 1 in a full run, and yields rows."""

from collections.abc import AsyncIterator
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str


Rows = AsyncIterator[Row]


def scaled(number: int, scale: float) -> int:
    return max(1, round(number * scale))
