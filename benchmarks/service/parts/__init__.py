"""Each part takes a new site and a scale, which is 1 in a full run, and yields rows."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from tests.harness.players import Tally


class Row(NamedTuple):
    work: str
    measured: str


Rows = AsyncIterator[Row]


def scaled(number: int, scale: float) -> int:
    return max(1, round(number * scale))


def latency(tally: Tally) -> str:
    errors = f"{tally.errors} errors in {len(tally.seconds):,}"
    return f"median {tally.ms(50):,.0f} ms, p99 {tally.ms(99):,.0f} ms, {errors}"
