"""What a new site with no visitors costs in its first hour: `python -m benchmarks.first_hour`.

It runs `spider serve` until the searches are done, and then for one more minute, which stands for
the rest of the hour. The solver is compiled afresh, as after an install. Linux only, for PSS.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from tests.site.running import serving

HOUR = 60 * 60
IDLE_SECONDS = 60
QUIET_SECONDS = 10
QUIET_CPU_SECONDS = 0.3


class Usage(NamedTuple):
    cpu: float
    rss: float
    pss: float


def usage_of(*processes: psutil.Process) -> Usage:
    """Seconds of CPU so far, and megabytes now."""
    memory = [process.memory_full_info() for process in processes]
    return Usage(
        cpu=sum(sum(process.cpu_times()[:4]) for process in processes),
        rss=sum(each.rss for each in memory) / 1e6,
        pss=sum(each.pss for each in memory) / 1e6,
    )


def watch_until_idle(searches: psutil.Process, site: list[psutil.Process]) -> list[Usage]:
    """The site's usage, each second."""
    samples = []
    while True:
        before = usage_of(searches).cpu
        for _ in range(QUIET_SECONDS):
            samples.append(usage_of(*site))
            time.sleep(1)
        is_quiet = usage_of(searches).cpu - before < QUIET_CPU_SECONDS
        # On a busy machine, a process can also be quiet because it is waiting for a core.
        if is_quiet and searches.status() == psutil.STATUS_SLEEPING:
            return samples


def measure(web: psutil.Process) -> None:
    named = {"web": web} | {child.cmdline()[-2]: child for child in web.children()}
    site = list(named.values())
    samples = watch_until_idle(named["searches"], site)
    busy, busy_seconds = usage_of(*site), time.time() - web.create_time()
    time.sleep(IDLE_SECONDS)
    idle = usage_of(*site)
    rate = (idle.cpu - busy.cpu) / IDLE_SECONDS

    print(f"Until idle: {busy.cpu:.0f} CPU seconds, in {busy_seconds:.0f} s")
    print(f"Idle: {rate * HOUR:.0f} CPU seconds an hour")
    print(f"First hour: {busy.cpu + rate * (HOUR - busy_seconds):.0f} CPU seconds")
    rss, pss = max(each.rss for each in samples), max(each.pss for each in samples)
    print(f"Peak memory once serving: {rss:.0f} MB RSS, {pss:.0f} MB PSS")
    print(f"Idle memory: {idle.rss:.0f} MB RSS, {idle.pss:.0f} MB PSS")
    for name, process in named.items():
        cpu, rss, pss = usage_of(process)
        print(f"  {name}: {cpu:.0f} CPU seconds, {rss:.0f} MB RSS, {pss:.0f} MB PSS")


def main() -> None:
    with (
        TemporaryDirectory(prefix="spider-first-hour-") as folder,
        serving(Path(folder), NUMBA_CACHE_DIR=f"{folder}/numba") as site,
    ):
        measure(psutil.Process(site.process.pid))


if __name__ == "__main__":
    main()
