"""What a new site with no visitors costs in its first hour: `python -m benchmarks.first_hour`.

It runs `spider serve` until the searches are done, and then for one more minute, which stands for
the rest of the hour. The solver is compiled afresh, as after an install. Compiling leaves memory
behind, so the site is then restarted and weighed again. Linux only, for PSS.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.harness.servers import cpu_seconds, family
from tests.harness.site import REAL_SETTINGS, Site

HOUR = 60 * 60
IDLE_SECONDS = 60
QUIET_SECONDS = 10
QUIET_CPU_SECONDS = 0.3


def weigh_until_idle(site: Site) -> list[float]:
    """Megabytes of PSS, which counts shared pages once, for each second."""
    processes, samples = family(site.process.pid), []
    searches = next(process for process in processes if "searches" in process.cmdline())
    while True:
        before = cpu_seconds(searches.pid)
        for _ in range(QUIET_SECONDS):
            samples.append(sum(process.memory_full_info().pss for process in processes) / 1e6)
            time.sleep(1)
        is_quiet = cpu_seconds(searches.pid) - before < QUIET_CPU_SECONDS
        # On a busy machine, a process can also be quiet because it is waiting for a core.
        if is_quiet and searches.status() == psutil.STATUS_SLEEPING:
            return samples


def report_first_hour(site: Site) -> None:
    web, peak = psutil.Process(site.process.pid), max(weigh_until_idle(site))
    busy, busy_seconds = cpu_seconds(web.pid), time.time() - web.create_time()
    time.sleep(IDLE_SECONDS)
    rate = (cpu_seconds(web.pid) - busy) / IDLE_SECONDS
    print(f"First hour: {busy + rate * (HOUR - busy_seconds):.0f} CPU seconds, up to {peak:.0f} MB")
    print(f"An idle hour: {rate * HOUR:.0f} CPU seconds")


def main() -> None:
    with TemporaryDirectory(prefix="spider-first-hour-") as folder:
        site = Site(Path(folder, "data"), settings=REAL_SETTINGS, NUMBA_CACHE_DIR=f"{folder}/numba")
        with site.serving(worker=True):
            report_first_hour(site)
        with site.serving(worker=True):
            print(f"Idle after a restart: {weigh_until_idle(site)[-1]:.0f} MB")


if __name__ == "__main__":
    main()
