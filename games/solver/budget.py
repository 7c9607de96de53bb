"""The CPU time that a search may spend."""

import time
from collections.abc import Callable

from games.solver.result import Progress

REPORT_EVERY = 0.05  # seconds
QUOTA = 1000  # grids between looks at the clock: under a millisecond


class Budget:
    def __init__(self, seconds: float, on_progress: Callable[[Progress], None] | None) -> None:
        self._seconds = seconds
        self._on_progress = on_progress
        self._started = time.thread_time()
        self._next_report = 0.0
        self.best: int | None = None  # reported with the time spent

    @property
    def spent(self) -> float:
        return time.thread_time() - self._started

    @property
    def left(self) -> float:
        return self._seconds - self.spent

    def allows_more(self) -> bool:
        """Whether time remains. Reports progress when that is due."""
        if self._on_progress and (spent := self.spent) >= self._next_report:
            self._next_report = spent + REPORT_EVERY
            self._on_progress(Progress(spent, self.best))
            # The caller may have done other work meanwhile, which is not the search's.
            self._started = time.thread_time() - spent
        return self.left > 0
