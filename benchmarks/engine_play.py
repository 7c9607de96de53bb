"""How soon Engine play fires on simulated players: `python -m benchmarks.engine_play FOLDER`."""

from random import Random

from benchmarks.options import pool_parser
from benchmarks.pool import kept
from benchmarks.report import print_header, print_row, rate
from games.coach.advice import advisers
from games.coach.levels import PLANNER, Level
from games.engine import GameState
from games.fairplay.signals.choices import Choices, count_choices
from games.fairplay.signals.engine_play import FEWEST_CHOICES, GAMES_READ, engine_play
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

# By player.
Deal = dict[str, Choices]


def play(opening: GameState, suits: int, random: Random) -> Deal:
    advice, logs = advisers(suits), {}
    for name, (engine, own) in FOLLOWERS.items():
        line = engines.following(opening, advice[engine], random, own)
        logs[name] = tuple(Turn(action, 0) for action in line)
    for name, habits in HONEST.items():
        script = honest.play_honestly(opening, habits, random)
        logs[name] = tuple(Turn(step.action, 0, step.hinted) for step in script)
    return {name: count_choices(Log(opening, turns), advice) for name, turns in logs.items()}


def values(player: str, deals: list[Deal], field: list[str]) -> list[float]:
    """The signal's, after each game of one account."""
    games = [deal[player] for deal in deals]
    read = []
    for n, deal in enumerate(deals):
        latest = [games[n], *worth_reading(games[:n][::-1])][:GAMES_READ]
        others = worth_reading([deal[name] for name in field])
        read.append(engine_play(latest, others, Thresholds()).value)
    return read


def worth_reading(games: list[Choices]) -> list[Choices]:
    return [game for game in games if game["real"] >= FEWEST_CHOICES]


def main() -> None:
    args = pool_parser(__doc__, deals=60).parse_args()
    by_suits = kept(args.folder, "engines", args.deals, play)
    deals = [deal for played in by_suits.values() for deal in played]
    trials = [deals[n : n + GAMES_ALLOWED] for n in range(0, len(deals), GAMES_ALLOWED)]
    limit = Thresholds().engine_play

    print(f"Simulated players. A trial is a new account's {GAMES_ALLOWED} games in one suit count.")
    print_header("Player", "Case", "In a field of followers")
    for name, (engine, _) in FOLLOWERS.items():
        fields = (list(HONEST), [f"follows {engine}"] * len(HONEST))
        fired = (sum(max(values(name, t, field)) >= limit for t in trials) for field in fields)
        print_row(name, *(rate(count, len(trials)) for count in fired))

    print("\nWith no field, which is when the least is taken as usual.")
    print_header("Player", "Games", "Fired")
    for name in HONEST:
        print_row(name, len(deals), sum(value >= limit for value in values(name, deals, [])))


if __name__ == "__main__":
    main()
