"""Fair play's largest pieces of work."""

import asyncio

import psutil

from benchmarks.service.parts import scaled
from benchmarks.service.parts.neighbours.chores import until
from benchmarks.service.parts.neighbours.stage import Stage, Work

LADDER_GAMES = 5000
FIELD, FIELD_SUITS = 10_000, 1


def reversal(stage: Stage) -> Work:
    """The player also has a result on the board that the others are playing for."""
    games = scaled(LADDER_GAMES, stage.scale)
    verdict = stage.site.call("suspects.bar_a_veteran", games)

    async def run() -> None:
        await asyncio.to_thread(stage.site.call, "suspects.lift", verdict)
        await until(lambda: stage.site.call("suspects.is_rated", verdict))

    return Work(f"Reversing a bar on {games:,} ladder games", run)


def copied_line(stage: Stage) -> Work:
    call, size = stage.site.call, scaled(FIELD, stage.scale)
    call("fill_board", FIELD_SUITS, size)
    daily, worker = call("suspects.invent_lines", FIELD_SUITS), psutil.Process(stage.worker.pid)
    memory: list[int] = []

    def is_done() -> bool:
        memory.append(worker.memory_info().rss)
        return bool(call("heavy.count_assessed", daily) == size)

    async def run() -> str:
        call("suspects.check_field", daily)
        await until(is_done)
        return f", in a worker of {max(memory) / 1e6:.0f} MB"

    return Work(f"Copied line on {size:,} entries", run)
