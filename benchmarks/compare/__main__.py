"""Measures the table and a browser's move, in this checkout and in an earlier commit."""

import argparse
import signal

from benchmarks.compare import first_cards, frames, moves
from benchmarks.compare.sites import both_sites
from benchmarks.report import print_header, print_row
from spider_site.server.web import raise_file_limit

PARTS = {
    "first-cards": first_cards.measure,
    "frames": frames.measure,
    "move": moves.measure_cpu,
    "crowd": moves.measure_crowd,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.compare", description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    args = parser.parse_args()
    if not set(args.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    raise_file_limit()
    print_header("Work", args.commit, "This checkout")
    with both_sites(args.commit) as sites:
        for part in args.parts or PARTS:
            for row in PARTS[part](sites):
                print_row(*row)


if __name__ == "__main__":
    main()
