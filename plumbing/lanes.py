"""How a view names the threads that serve it. spider_site/server/lanes.py has the threads."""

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


def in_lane(lane: LaneName) -> Callable[[F], F]:
    """For a function view, or for one handler of a class. Any other is served as a page."""

    def mark(view: F) -> F:
        vars(view)["lane"] = lane
        return view

    return mark


def handler_of(view: object, method: str | None) -> object:
    return getattr(view, "get" if method == "HEAD" else str(method).lower(), None)
