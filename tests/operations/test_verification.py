import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F

from games.challenges.divisions import Division
from games.challenges.models import Bucket, Challenge, Entry, SpareDeal
from games.ladder.models import LadderGame, Rating
from games.play.models import Deal, Game, Hint, StoredMove
from games.results.models import HouseGame, Result
from games.reviews.models import Review
from games.standings.models import Placing, Standing
from spider_site.operations.verification import differences
from tests.fairplay.support import set_eligible
from tests.operations.club import fill
from tests.stock import win

pytestmark = pytest.mark.sqlite

SECOND = timedelta(seconds=1)


def damages():
    """What `verify` must say, the rows to damage, and their new values (None deletes them)."""
    won = Game.objects.filter(stored_status="won")
    playing = Game.objects.filter(stored_status="playing", player__username="ada", kind="daily")
    moves = StoredMove.secret_rows.filter(game__in=playing)
    entry = Entry.objects.filter(won=True)
    first = Placing.objects.filter(rank=1)
    settled = Challenge.objects.exclude(settled_at=None).filter(suits=1)
    sealed = Deal.objects.filter(games__in=playing)
    rated = LadderGame.objects.rated()
    return [
        ("Deal #: its cards are not", sealed, {"secret_seed": "another"}),
        ("Game #: its deal cannot be laid out", sealed, {"rules": "other"}),
        ("Game #: secret_snapshot", playing, {"secret_snapshot": won.get().secret_snapshot}),
        ("Game #: score", won, {"score": F("score") + 1}),
        ("Game #: stored_status", won, {"stored_status": "resigned"}),
        (
            "Game #: stored_status",
            Game.objects.filter(stored_status="expired"),
            {"stored_status": "won"},
        ),
        ("Game #: undos_used", Game.objects.filter(undos_used=1), {"undos_used": 0}),
        ("Game #: hints_used", Hint.secret_rows.all(), None),
        ("Game #: ended_at", won, {"ended_at": F("ended_at") - SECOND}),
        ("Game #: last_action_at", moves, {"at": F("at") - SECOND}),
        ("Game #: its pauses", playing, {"paused_at": F("started_at")}),
        ("Game #: its pauses", moves, {"time_paused": SECOND}),
        ("Game #: move 1 forgets a pause", moves.filter(seq=0), {"time_paused": SECOND}),
        ("Game #: seq", moves.filter(seq=1), None),
        ("Game #: move 0 is missing", moves.filter(seq=0), None),
        ("Game #: the rules refuse move 0", moves, {"action": "a9b"}),
        ("Game #: the rules refuse move 0", moves, {"action": "??"}),
        ("Game #: move 0 is wrong about revealing", moves, {"revealed": ~F("revealed")}),
        ("Result #: it is not on the board", Entry.objects.filter(ended_at=None), None),
        *(
            (f"Entry #: {field}", entry, {field: F(field) + 1})
            for field in ("runs", "hidden", "score", "moves", "seconds")
        ),
        ("Entry #: its game is not of", won, {"kind": "friends"}),
        ("Entry #: won", entry, {"won": False}),
        ("Entry #: pure", entry, {"pure": False}),
        ("Entry #: ended_at", entry, {"ended_at": None}),
        ("Entry #: player_id", entry, {"player": None}),
        ("Entry #: its game is not on", won, {"deal": sealed.get()}),
        ("Entry #: its challenge settled", won, {"stored_status": "playing", "ended_at": None}),
        ("Challenge #: its deal must be sealed", sealed, {"sealed": False}),
        ("Entry #: division", entry, {"division": Division.BOTS}),
        ("Entry #: eligible", entry, {"eligible": False}),
        ("Result #: moves", Result.objects.filter(won=True), {"moves": 1}),
        ("Challenge #: its buckets", Bucket.objects.all(), {"count": F("count") + 1}),
        ("Challenge #: its buckets", Bucket.objects.filter(runs=8), {"pure": False}),
        ("Challenge #: its buckets", Bucket.objects.filter(runs=8), None),
        ("Challenge #: its placings", first, {"rank": 2}),
        ("Challenge #: its placings", first, {"points": 99}),
        ("Challenge #: its placings", first, {"pure_points": None}),
        ("Challenge #: its placings", first, None),
        ("User #: their standings", Standing.objects.filter(period="all"), {"wins": 5}),
        ("User #: their standings", Standing.objects.filter(period="week"), None),
        ("Challenge #: the solver's line", settled, {"secret_line": "deal"}),
        ("Spare deal #: the solver's line", SpareDeal.objects.all(), {"secret_line": "a9b"}),
        ("Deal #: club's line", HouseGame.objects.all(), {"won": True}),
        ("Ladder game #: its rating", rated, {"change": F("change") + 1}),
        ("Ladder game #: its rating", rated, {"levels_beaten": 4}),
        (
            "Ladder game #: its deal must",
            Deal.objects.filter(games__kind="ladder"),
            {"sealed": False},
        ),
        ("User #: their rating", Rating.objects.all(), {"value": F("value") + 1}),
        ("User #: their rating", Rating.objects.all(), None),
        ("Review #: the solver's line", Review.objects.all(), {"last_winnable": 2}),
    ]


@pytest.mark.slow
def test_each_kind_of_damage_is_named_and_no_secret_is(db, clock, subtests):
    fill()
    assert list(differences()) == []

    for expected, rows, values in damages():
        with subtests.test(expected), transaction.atomic():
            assert rows.update(**values) if values else rows.delete()[0]
            report = "\n".join(differences())
            transaction.set_rollback(True)

            assert re.search(expected.replace("#", r"\d+"), report)
            assert not re.search(r"\b([2-9ATJQK][SHDC]|[a-j]\d+[a-j])\b", report)
            assert win(1)["seed"] not in report.split()


def test_a_verdict_that_the_worker_has_yet_to_add_up_is_no_difference(db, clock):
    fill()
    set_eligible([Result.objects.get(won=True).pk], False)

    assert list(differences()) == []
