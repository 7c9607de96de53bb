"""Measures the service with a database and servers of its own, on loopback."""

import argparse
import signal
import sys

import uvloop

from benchmarks.service.parts import (
    board,
    leagues,
    load,
    midnight,
    moves,
    neighbours,
    overload,
    push,
    soak,
    storage,
)
from spider_site.server.web import raise_file_limit
from tests.harness.site import Site
from tests.harness.stocked import production_site, sqlite_site

PARTS = {
    "moves": moves,
    "load": load,
    "push": push,
    "board": board,
    "leagues": leagues,
    "midnight": midnight,
    "neighbours": neighbours,
    "overload": overload,
    "storage": storage,
    "soak": soak,
}
ON_SQLITE = ("load", "neighbours", "overload", "storage")
ROWS = {"neighbours": neighbours.ROWS, "storage": storage.WAYS}
SITES = {"postgres": production_site, "sqlite": sqlite_site}


async def report(part: str, site: Site, scale: float, rows: list[str]) -> None:
    async for row in PARTS[part].measure(site, scale, *rows):
        print(f"| {row.work} | {row.measured} |", flush=True)


def read_part(text: str) -> tuple[str, list[str]]:
    part, _, names = text.partition(":")
    rows = names.split(",") if names else []
    if part not in PARTS:
        raise argparse.ArgumentTypeError(f"there is no part called {part}")
    if unknown := set(rows) - set(ROWS.get(part, ())):
        raise argparse.ArgumentTypeError(f"{part} has no row called {', '.join(unknown)}")
    return part, rows


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.service",
        description=__doc__,
        epilog=" ".join(f"Rows of {part}: {', '.join(rows)}." for part, rows in ROWS.items()),
    )
    parser.add_argument(
        "parts",
        nargs="*",
        type=read_part,
        metavar="PART[:ROW,...]",
        help=f"of {', '.join(PARTS)}; by default all that the database can run, but soak",
    )
    parser.add_argument(
        "--database", choices=SITES, default="postgres", help="postgres comes with Redis"
    )
    parser.add_argument("--scale", type=float, default=1, help="0.1 runs at a tenth of the size")
    args = parser.parse_args()
    possible = ON_SQLITE if args.database == "sqlite" else PARTS
    if impossible := [part for part, _ in args.parts if part not in possible]:
        parser.error(f"PostgreSQL is needed for {', '.join(impossible)}")
    if not 0 < args.scale <= 1:
        parser.error("--scale must be above 0, and at most 1")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    raise_file_limit()
    print("| Work | Measured |\n| --- | --- |", flush=True)
    for part, rows in args.parts or [(name, []) for name in possible if name != "soak"]:
        with SITES[args.database]() as site:
            try:
                uvloop.run(report(part, site, args.scale, rows))
            except Exception:
                print(site.log.read_text()[-5000:], file=sys.stderr)
                raise


if __name__ == "__main__":
    main()
