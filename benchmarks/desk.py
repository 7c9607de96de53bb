"""How long the review desk takes to open on a big site: `python -m benchmarks.desk`."""

import argparse
from collections.abc import Iterator
from random import Random

from django.utils import timezone

from benchmarks.pages import Visitor, median_ms
from benchmarks.report import print_header, print_row
from games.engine import Action, Command, GameState
from games.simulation.throwaway import throwaway_site

# With today's, that is 21 games for each player.
DAYS = 6
PLAYERS_SHARING = {"device": 1, "network": 50}
ONE_CASE_IN = 2
ROUNDS = 5
ROUTES = {
    "The queue": "/admin/fairplay/case/",
    "A case": "/admin/fairplay/case/{case}/?game={game}",
}


def store_cases(random: Random) -> list[int]:
    """With the traces that every game left. Returns the cases' keys."""
    from accounts.models import User
    from games.fairplay.models import Case, Trace
    from games.results.models import Result

    now = timezone.now()
    Trace.objects.bulk_create(
        Trace(result_id=result, kind=kind, digest=f"{kind}-{player // sharing}", at=now)
        for result, player in Result.objects.values_list("pk", "player")
        for kind, sharing in PLAYERS_SHARING.items()
    )
    cases = Case.objects.bulk_create(
        Case(player=p, opened_at=now, evidence_at=now, waiting=True, strength=random.randrange(40))
        for p in User.objects.order_by("pk")[::ONE_CASE_IN]
    )
    return [case.pk for case in cases]


def wander(state: GameState, length: int, random: Random) -> Iterator[Action]:
    for _ in range(length):
        action = random.choice([*state.legal_actions(), *[Command.UNDO] * bool(state.history)])
        state = state.apply(action)
        yield action


def accuse(case_pk: int, length: int, random: Random) -> str:
    """Flags each of the player's games, and makes one a long copy of another. Returns its id."""
    from games.fairplay.access import results_of
    from games.fairplay.models import Case, Signal
    from games.play.models import Game, StoredMove

    case = Case.objects.get(pk=case_pk)
    results = results_of(case)
    shown = results.filter(game__deal__sealed=False, game__deal__suits=2).latest("pk")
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
    return shown.game.public_id


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=5000)
    parser.add_argument("--actions", type=int, default=5000, help="in the game on show")
    args, random = parser.parse_args(), Random(0)
    with throwaway_site() as folder:
        from accounts.models import User
        from benchmarks.sites import build_site
        from games.fairplay.actions.reviewers import appoint

        build_site(folder, args.players, DAYS)
        cases = store_cases(random)
        game = accuse(cases[0], args.actions, random)
        appoint(user := User.objects.create_user("reviewer"))
        reviewer = Visitor(user, case=cases[0], game=game)
        print_header(f"With {len(cases):,} waiting cases", "Median CPU ms")
        for name, route in ROUTES.items():
            print_row(name, *median_ms([reviewer], route, ROUNDS))


if __name__ == "__main__":
    main()
