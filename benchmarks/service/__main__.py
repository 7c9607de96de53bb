"""Measures the service on PostgreSQL and Redis of its own, on loopback."""

import argparse
import signal
import sys

import uvloop

from benchmarks.service.parts import board, load, midnight, moves, push, soak
from spider_site.server.web import raise_file_limit
from tests.harness.site import Site, production_site

PARTS = {
    "moves": moves,
    "load": load,
    "push": push,
    "board": board,
    "midnight": midnight,
    "soak": soak,
}


async def report(part: str, site: Site, scale: float) -> None:
    async for row in PARTS[part].measure(site, scale):
        print(f"| {row.work} | {row.measured} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.service", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all but soak by default"
    )
    parser.add_argument("--scale", type=float, default=1, help="0.1 runs at a tenth of the size")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    if not 0 < args.scale <= 1:
        parser.error("--scale must be above 0, and at most 1")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    raise_file_limit()
    print("| Work | Measured |\n| --- | --- |", flush=True)
    for part in args.parts or [name for name in PARTS if name != "soak"]:
        with production_site() as site:
            try:
                uvloop.run(report(part, site, args.scale))
            except Exception:
                print(site.log.read_text()[-5000:], file=sys.stderr)
                raise


if __name__ == "__main__":
    main()
