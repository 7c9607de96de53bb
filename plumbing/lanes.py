"""How a view names the threads that serve it. spider_site/server/lanes.py has the threads.

A view has `lanes`, by HTTP method. A method that is not named is served as a page.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


class LaneName(StrEnum):
    MOVES = auto()
    PAGES = auto()
    PASSWORDS = auto()
    HEAVY = auto()  # work that grows with a game or a file
    STATIC = auto()
    PROBES = auto()
    METRICS = auto()
    LIVEZ = auto()


def in_lane(**lanes: LaneName) -> Callable[[F], F]:
    """For a function view, such as `@in_lane(GET=LaneName.HEAVY)`."""

    def mark(view: F) -> F:
        vars(view)["lanes"] = lanes
        return view

    return mark
