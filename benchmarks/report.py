"""Figures as Markdown tables, and rates with their margins."""

from collections.abc import Sequence
from statistics import median


def print_header(*titles: object) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def rate(count: int, total: int) -> str:
    """With its 95% interval, by Wilson's score, which holds near 0% and 100% too."""
    z = 1.96
    centre = (count + z * z / 2) / (total + z * z)
    reach = z * (count * (total - count) / total + z * z / 4) ** 0.5 / (total + z * z)
    return f"{count / total:.1%} ({100 * (centre - reach):.1f} to {100 * (centre + reach):.1f})"


def spread(values: Sequence[float]) -> str:
    """The median, and the range."""
    return f"{median(values):,.0f} ({min(values):,.0f} to {max(values):,.0f})"
