"""How soon Engine play fires on simulated players: `python -m benchmarks.engine_play FOLDER`."""

from random import Random

from benchmarks.options import pool_parser
from benchmarks.pool import kept
from benchmarks.report import print_header, print_row, rate
from games.coach.advice import advisers
from games.coach.levels import BEST, PLANNER, Level
from games.engine import GameState
from games.fairplay.signals.choices import Choices, count_choices
from games.fairplay.signals.engine_play import FEWEST_CHOICES, GAMES_READ, engine_play
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.thresholds import Thresholds
from games.simulation import engines, honest

GAMES_ALLOWED = 5
OWN_MOVES = 0.3
FOLLOWED = (PLANNER, Level.EXPERT.value, Level.MASTER.value, BEST)
HONEST = {
    "casual": honest.CASUAL,
    "careful": honest.CAREFUL,
    "explorer": honest.EXPLORER,
    "peeker": honest.PEEKER,
    "hint-taker": honest.HINT_TAKER,
}

# By player.
Deal = dict[str, Choices]


def play(opening: GameState, suits: int, random: Random) -> Deal:
    advice, logs = advisers(suits), {}
    for engine in FOLLOWED:
        line = engines.following(opening, advice[engine], random, OWN_MOVES)
        logs[engine] = tuple(Turn(action, 0) for action in line)
    for name, habits in HONEST.items():
        script = honest.play_honestly(opening, habits, random)
        logs[name] = tuple(Turn(step.action, 0, step.hinted) for step in script)
    return {name: count_choices(Log(opening, turns), advice)[0] for name, turns in logs.items()}


def values(player: str, deals: list[Deal]) -> list[float]:
    """The signal's, after each game of one account."""
    games, read = [deal[player] for deal in deals], []
    for n, game in enumerate(games):
        earlier = [each for each in games[:n][::-1] if each["real"] >= FEWEST_CHOICES]
        latest = dict(enumerate([game, *earlier][:GAMES_READ]))
        read.append(engine_play(latest, Thresholds()).value)
    return read


def main() -> None:
    args = pool_parser(__doc__, deals=60).parse_args()
    by_suits = kept(args.folder, "engine-trial", args.deals, play)
    deals = [deal for played in by_suits.values() for deal in played]
    trials = [deals[n : n + GAMES_ALLOWED] for n in range(0, len(deals), GAMES_ALLOWED)]
    limit = Thresholds().engine_play

    print(f"Simulated players. A trial is a new account's {GAMES_ALLOWED} games in one suit count.")
    print_header(f"With {OWN_MOVES:.0%} of moves their own, follows", "Case")
    for engine in FOLLOWED:
        fired = sum(max(values(engine, trial)) >= limit for trial in trials)
        print_row(engine, rate(fired, len(trials)))
    print_header("Honest player", "Games", "Fired", "Highest value")
    for name in HONEST:
        read = values(name, deals)
        print_row(name, len(deals), sum(value >= limit for value in read), f"{max(read):.1f}")


if __name__ == "__main__":
    main()
