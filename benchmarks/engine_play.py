"""How soon Engine play fires on simulated players: `python -m benchmarks.engine_play FOLDER`."""

import argparse
import statistics
import time
from pathlib import Path
from random import Random
from typing import TypedDict

from benchmarks.pool import kept
from benchmarks.rates import rate
from games.coach.advice import advisers
from games.coach.levels import PLANNER, Level
from games.engine import GameState
from games.fairplay.signals.choices import Choices, count_choices
from games.fairplay.signals.engine_play import FEWEST_CHOICES, GAMES_READ, added_up, engine_play
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.thresholds import Thresholds
from games.simulation import engines, honest

GAMES_ALLOWED = 3
# By name: the engine, and the share of moves that are the player's own.
FOLLOWERS = {
    f"follows {engine}{f', but for {own:.0%} of moves' if own else ''}": (engine, own)
    for engine, own in [
        *((PLANNER, own) for own in (0, 0.1)),
        *((Level.MASTER.value, own) for own in (0, 0.1, 0.3)),
    ]
}
HONEST = {
    "casual": honest.CASUAL,
    "careful": honest.CAREFUL,
    "explorer": honest.EXPLORER,
    "peeker": honest.PEEKER,
    "hint-taker": honest.HINT_TAKER,
}


class Examined(TypedDict):
    choices: Choices
    seconds: float


# By player.
Deal = dict[str, Examined]


def play(opening: GameState, suits: int, random: Random) -> Deal:
    advice, logs = advisers(suits), {}
    for name, (engine, own) in FOLLOWERS.items():
        line = engines.following(opening, advice[engine], random, own)
        logs[name] = tuple(Turn(action, 0) for action in line)
    for name, habits in HONEST.items():
        script = honest.play_honestly(opening, habits, random)
        logs[name] = tuple(Turn(step.action, 0, step.hinted) for step in script)
    deal: Deal = {}
    for name, turns in logs.items():
        started = time.process_time()
        choices = count_choices(Log(opening, turns), advice)
        deal[name] = {"choices": choices, "seconds": time.process_time() - started}
    return deal


def values(player: str, deals: list[Deal], field: list[str]) -> list[float]:
    """The signal's, after each game of one account."""
    games = [deal[player]["choices"] for deal in deals]
    read = []
    for n, deal in enumerate(deals):
        latest = [games[n], *worth_reading(games[:n][::-1])][:GAMES_READ]
        others = worth_reading([deal[name]["choices"] for name in field])
        read.append(engine_play(latest, others, Thresholds()).value)
    return read


def worth_reading(games: list[Choices]) -> list[Choices]:
    return [game for game in games if game["real"] >= FEWEST_CHOICES]


def matched(player: str, deals: list[Deal]) -> str:
    """With the engine that it matches most."""
    total = added_up([deal[player]["choices"] for deal in deals])
    return f"{max(total['matched'].values()) / total['real']:.0%} of {total['real']:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the games played")
    parser.add_argument("--deals", type=int, default=60, help="for each suit count")
    args = parser.parse_args()

    by_suits = kept(args.folder, "engines", args.deals, play)
    deals = [deal for played in by_suits.values() for deal in played]
    trials = [deals[n : n + GAMES_ALLOWED] for n in range(0, len(deals), GAMES_ALLOWED)]
    limit = Thresholds().engine_play

    print(
        f"Simulated players. A trial is a new account's {GAMES_ALLOWED} games in one suit count.\n"
    )
    print("| Player | Real choices matched | Case | In a field of followers |")
    print("| --- " * 4 + "|")
    for name, (engine, _) in FOLLOWERS.items():
        fields = (list(HONEST), [f"follows {engine}"] * len(HONEST))
        fired = (sum(max(values(name, t, field)) >= limit for t in trials) for field in fields)
        cells = " | ".join(rate(count, len(trials)) for count in fired)
        print(f"| {name} | {matched(name, deals)} | {cells} |")

    print("\nWith no field, which is when the least is taken as usual.\n")
    print("| Player | Real choices matched | Games | Fired | Highest value |")
    print("| --- " * 5 + "|")
    for name in HONEST:
        read = values(name, deals, [])
        fired_on = sum(value >= limit for value in read)
        print(f"| {name} | {matched(name, deals)} | {len(read)} | {fired_on} | {max(read):.1f} |")

    seconds = [game["seconds"] for deal in deals for game in deal.values()]
    mean, most = statistics.fmean(seconds), max(seconds)
    print(f"\nA game takes {mean:.1f} s of a core, and {most:.1f} at most.")


if __name__ == "__main__":
    main()
