"""How long the review desk takes to open on a big site: `python -m benchmarks.desk`.

Rows are stored in bulk on a throwaway SQLite site, and each request goes through Django's whole
stack in this process. Opening a case is the page, its charts and the replay's first frames.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from datetime import timedelta
from random import Random
from statistics import median
from typing import TYPE_CHECKING

from games.engine import Action, Command, GameState, Status
from games.simulation.throwaway import throwaway_site

if TYPE_CHECKING:
    from accounts.models import User
    from games.challenges.models import Challenge
    from games.fairplay.models import Case
    from games.results.models import Result

DAYS = 20
PLAYERS_ON_A_NETWORK = 50
ONE_CASE_IN = 2
REPEATS = 5


def store_day(days_ago: int, players: list[User], random: Random) -> None:
    """A settled daily that everyone played, with the traces that they left."""
    from django.utils import timezone

    from games.challenges.models import Challenge, Entry
    from games.engine import Rules
    from games.fairplay.models import Trace
    from games.play.actions.starting import create_deal
    from games.play.models import Game
    from games.results.models import Result

    at, seed = timezone.now() - timedelta(days=days_ago), f"desk-{days_ago}"
    deal = create_deal(Rules.CLASSIC, 2, seed)
    end = at + timedelta(days=1)
    times = {"opens_at": at, "closes_at": end, "settles_at": end, "settled_at": end}
    daily: Challenge = Challenge.objects.create(
        kind="daily", deal=deal, date=at.date(), suits=2, **times
    )
    ended = deal.secret_record.start().end(Status.RESIGNED)
    clock = {"started_at": at, "last_action_at": at, "ended_at": at, "ends_at": end}
    games = [Game(kind="daily", deal=deal, player=player, **clock) for player in players]
    for game in games:
        game.keep(ended)
    Game.objects.bulk_create(games)
    results = Result.objects.bulk_create(
        Result(player=g.player, game=g, ended_at=at) for g in games
    )
    Entry.objects.bulk_create(
        Entry(challenge=daily, player=r.player, result=r, ended_at=at, moves=random.randrange(200))
        for r in results
    )
    daily.buckets.create(division=0, pure=False, runs=0, hidden=0, moves=0, count=len(results))
    Trace.objects.bulk_create(
        Trace(result=result, kind=kind, digest=f"{kind}-{n // sharing}", at=at)
        for n, result in enumerate(results)
        for kind, sharing in (("device", 1), ("network", PLAYERS_ON_A_NETWORK))
    )


def store_cases(players: list[User], random: Random) -> list[Case]:
    from django.utils import timezone

    from games.fairplay.models import Case

    now = timezone.now()
    return Case.objects.bulk_create(
        Case(player=p, opened_at=now, evidence_at=now, waiting=True, strength=random.randrange(40))
        for p in players[::ONE_CASE_IN]
    )


def wander(state: GameState, length: int, random: Random) -> Iterator[Action]:
    for _ in range(length):
        action = random.choice([*state.legal_actions(), *[Command.UNDO] * bool(state.history)])
        state = state.apply(action)
        yield action


def accuse(case: Case, length: int, random: Random) -> Result:
    """Flags each of the player's games, and makes the latest a long copy of another."""
    from games.fairplay.access import results_of
    from games.fairplay.models import Signal
    from games.play.models import Game, StoredMove

    results = list(results_of(case).order_by("pk"))
    shown = results[-1]
    source = shown.entry.challenge.entries.latest("pk").result
    actions = list(wander(shown.game.deal.secret_record.start(), length, random))
    for game in (shown.game, source.game):
        Game.objects.filter(pk=game.pk).update(seq=length)
        StoredMove.secret_rows.bulk_create(
            StoredMove(game=game, seq=seq, action=str(action), at=game.started_at, revealed=False)
            for seq, action in enumerate(actions)
        )
    common = {"case": case, "value": 1, "at": case.opened_at}
    Signal.objects.bulk_create(Signal(result=each, kind="pace", **common) for each in results)
    whole = {"first": 0, "last": length, "source_first": 0, "source_last": length}
    Signal.objects.create(result=shown, kind="copied", source=source, detail=whole, **common)
    return shown


def report(reviewer: User, routes: dict[str, str]) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(SERVER_NAME="localhost")
    client.force_login(reviewer)
    print("| Request | Queries | CPU, ms | Clock, ms |\n| --- | --- | --- | --- |")
    for name, address in routes.items():
        cpu, clock = [], []
        for _ in range(REPEATS):
            cpu_start, start = time.process_time(), time.perf_counter()
            with CaptureQueriesContext(connection) as queries:
                status = client.get(address).status_code
            cpu.append(1000 * (time.process_time() - cpu_start))
            clock.append(1000 * (time.perf_counter() - start))
            if status != 200:
                raise SystemExit(f"{address} answered {status}.")
        print(f"| {name} | {len(queries)} | {median(cpu):.0f} | {median(clock):.0f} |")


def measure(games: int, actions: int) -> None:
    from django.core.management import call_command

    from accounts.models import User
    from frontend.desk.game_data import FRAMES_PER_PAGE
    from games.fairplay.actions.reviewers import appoint

    call_command("collectstatic", interactive=False, verbosity=0)
    random = Random(0)
    players = User.objects.bulk_create(User(username=f"p{n}") for n in range(games // DAYS))
    for days_ago in range(DAYS + 1, 1, -1):
        store_day(days_ago, players, random)
    cases = store_cases(players, random)
    shown = accuse(cases[0], actions, random)
    reviewer = User.objects.create_user("reviewer")
    appoint(reviewer)

    print(f"{DAYS * len(players):,} games, {len(cases):,} waiting cases, {actions:,} actions.\n")
    queue = "/admin/fairplay/case/"
    game = f"{queue}{cases[0].pk}/games/{shown.game.public_id}"
    routes = {
        "The queue": queue,
        "A case page": f"{queue}{cases[0].pk}/",
        "Its charts": f"{game}/charts/",
        "Its first frames": f"{game}/frames/",
        "Its last frames": f"{game}/frames/?start={max(0, actions - FRAMES_PER_PAGE)}",
    }
    report(reviewer, routes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--actions", type=int, default=5_000, help="in the game on show")
    args = parser.parse_args()
    with throwaway_site():
        measure(args.games, args.actions)


if __name__ == "__main__":
    main()
