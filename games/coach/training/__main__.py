"""Train the coach from nothing, in about an hour on two cores: `python -m games.coach.training`."""

import argparse
from pathlib import Path

from tqdm import tqdm

from games.coach.network import FILE, Network
from games.coach.training import calibration
from games.coach.training.loop import GAMES_A_ROUND, train

ROUNDS = 300


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.coach.training", description=__doc__)
    parser.add_argument("--rounds", type=positive, default=ROUNDS, help=f"of {GAMES_A_ROUND} games")
    parser.add_argument("--seed", type=positive, default=1, help="of deals and first weights")
    parser.add_argument("--output", type=Path, default=FILE, help="default: the coach's own")
    args = parser.parse_args()
    if not args.output.parent.is_dir():
        parser.error(f"{args.output.parent} is not a folder")

    with tqdm(train(args.rounds, args.seed), total=args.rounds, unit="round") as rounds:
        for latest in rounds:
            rounds.set_postfix_str(f"wins {latest.wins:.0%} in four suits")
    Network(latest.weights, calibration.measure(latest.weights)).write(args.output)


if __name__ == "__main__":
    main()
