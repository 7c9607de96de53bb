"""Train `best` from the house's weights, in about 20 minutes: `python -m games.coach.training`."""

import argparse
from pathlib import Path

from tqdm import tqdm

from games.coach.network import BEST_FILE, Network
from games.coach.training import calibration
from games.coach.training.loop import GAMES_A_ROUND, train

ROUNDS = 50


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.coach.training", description=__doc__)
    parser.add_argument("--rounds", type=positive, default=ROUNDS, help=f"of {GAMES_A_ROUND} games")
    parser.add_argument("--seed", type=positive, default=1, help="of the deals")
    parser.add_argument(
        "--output", type=Path, default=BEST_FILE, help="default: those that it plays with"
    )
    args = parser.parse_args()
    if not args.output.parent.is_dir():
        parser.error(f"{args.output.parent} is not a folder")

    with tqdm(train(args.rounds, args.seed), total=args.rounds, unit="round") as rounds:
        for latest in rounds:
            rounds.set_postfix_str(
                "wins " + " ".join(f"{each:.1%}" for each in latest.wins.values())
            )
    Network(latest.weights, calibration.measure(latest.weights, args.seed)).write(args.output)


if __name__ == "__main__":
    main()
