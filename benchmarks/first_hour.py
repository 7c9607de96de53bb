"""What a new site with no visitors costs in its first hour: `python -m benchmarks.first_hour`.

It runs `spider serve` until the searches are done, and then for one more minute, which stands for
the rest of the hour. The solver is compiled afresh, as after an install. Compiling leaves memory
behind, so the site is then restarted and weighed again. Linux only, for PSS.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from tests.harness.site import REAL_SETTINGS, Site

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


def processes_of(site: Site) -> dict[str, psutil.Process]:
    web = psutil.Process(site.process.pid)
    commands = ((child.cmdline(), child) for child in web.children())
    return {"web": web} | {
        words[words.index("--only") + 1] if "--only" in words else str(child.pid): child
        for words, child in commands
    }


def watch_until_idle(named: dict[str, psutil.Process]) -> list[Usage]:
    """The site's usage, each second."""
    searches, samples = named["searches"], []
    while True:
        before = usage_of(searches).cpu
        for _ in range(QUIET_SECONDS):
            samples.append(usage_of(*named.values()))
            time.sleep(1)
        is_quiet = usage_of(searches).cpu - before < QUIET_CPU_SECONDS
        # On a busy machine, a process can also be quiet because it is waiting for a core.
        if is_quiet and searches.status() == psutil.STATUS_SLEEPING:
            return samples


def report_first_hour(named: dict[str, psutil.Process]) -> None:
    samples = watch_until_idle(named)
    busy, busy_seconds = usage_of(*named.values()).cpu, time.time() - named["web"].create_time()
    time.sleep(IDLE_SECONDS)
    rate = (usage_of(*named.values()).cpu - busy) / IDLE_SECONDS

    print(f"Until idle: {busy:.0f} CPU seconds, in {busy_seconds:.0f} s")
    print(f"Idle: {rate * HOUR:.0f} CPU seconds an hour")
    print(f"First hour: {busy + rate * (HOUR - busy_seconds):.0f} CPU seconds")
    rss, pss = max(each.rss for each in samples), max(each.pss for each in samples)
    print(f"Peak once serving: {rss:.0f} MB RSS, {pss:.0f} MB PSS")


def report_memory(title: str, named: dict[str, psutil.Process]) -> None:
    total = usage_of(*named.values())
    print(f"{title}: {total.rss:.0f} MB RSS, {total.pss:.0f} MB PSS")
    for name, process in named.items():
        _, rss, pss = usage_of(process)
        print(f"  {name}: {rss:.0f} MB RSS, {pss:.0f} MB PSS")


def main() -> None:
    with TemporaryDirectory(prefix="spider-first-hour-") as folder:
        site = Site(Path(folder, "data"), settings=REAL_SETTINGS, NUMBA_CACHE_DIR=f"{folder}/numba")
        with site.serving(worker=True):
            named = processes_of(site)
            report_first_hour(named)
            report_memory("Idle", named)
        with site.serving(worker=True):
            named = processes_of(site)
            watch_until_idle(named)
            report_memory("Idle after a restart", named)


if __name__ == "__main__":
    main()
