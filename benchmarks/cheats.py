"""How often simulated cheats and honest players get a case: `python -m benchmarks.cheats`.

Every game is played through the site's write path on a throwaway database, then assessed and
settled as the workers would. Each trial is a new account on a new deal.
"""

import argparse
from collections import Counter, defaultdict
from datetime import date, timedelta
from random import Random

from django.db.models import Q
from tqdm import trange

from benchmarks.report import print_header, print_row
from games.engine import SUIT_COUNTS
from games.simulation import honest
from games.simulation.cheats import Cheat
from games.simulation.players import (
    ProvenDeal,
    ScriptedPlayer,
    cheating_players,
    honest_player,
    proven_deal,
)
from games.simulation.throwaway import throwaway_site

FIRST_DAY = date(2030, 1, 1)
# For a cheat's solver, and for the site's.
CHEAT_SECONDS, PAR_SECONDS = 0.1, 0.5
FIELD = [
    *[("casual", honest.CASUAL)] * 2,
    *[("careful", honest.CAREFUL)] * 2,
    *[("explorer", honest.EXPLORER)] * 2,
    *[("peeker", honest.PEEKER)] * 2,
    ("hint-taker", honest.HINT_TAKER),
]
SIGNALS = ("foresight", "too_good", "engine_play", "pace", "copied", "linked")

Tally = dict[str, Counter[str]]


def players_for(deal: ProvenDeal, random: Random) -> list[ScriptedPlayer]:
    field = [honest_player(name, habits, deal, random) for name, habits in FIELD]
    random.shuffle(field)
    return [*field, *cheating_players(Cheat, deal, field, CHEAT_SECONDS, random)]


def play_day(day: date, random: Random, tally: Tally) -> None:
    from games.fairplay.models import Case
    from games.simulation.stage import catch_up, open_day, perform

    deals = [proven_deal(suits, PAR_SECONDS, random) for suits in SUIT_COUNTS]
    dailies = open_day(day, deals)
    trials = []
    for daily, deal in zip(dailies, deals, strict=True):
        for n, player in enumerate(players_for(deal, random)):
            device = player.device if player.device in list(Cheat) else n
            fresh = ScriptedPlayer(f"{daily.pk}-{n}", player.script, f"{daily.pk}-{device}")
            trials.append((player.name, perform(daily, fresh, daily.opens_at + timedelta(hours=n))))
    catch_up(dailies[0].settles_at, examining=Q())

    for name, result in trials:
        tally[name].update(["games", *result.signals.values_list("kind", flat=True)])
        if case := Case.objects.filter(player=result.player, status=Case.Status.OPEN).first():
            tally[name].update(case=1, strong=int(case.strong))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=10, help="each has a deal per suit count")
    parser.add_argument("--seed", default="cheats")
    args = parser.parse_args()

    tally: Tally = defaultdict(Counter)
    random = Random(args.seed)
    with throwaway_site():
        for n in trange(args.days, unit="day", leave=False, disable=None):
            play_day(FIRST_DAY + timedelta(days=n), random, tally)

    columns = ("games", "case", "strong", *SIGNALS)
    print_header("Player", *(name.replace("_", " ").capitalize() for name in columns))
    for name in (*Cheat, *dict(FIELD)):
        print_row(name, *(tally[name][column] for column in columns))


if __name__ == "__main__":
    main()
