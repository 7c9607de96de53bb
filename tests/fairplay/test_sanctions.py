"""Any sequence of verdicts and reversals ends in the state that the standing ones imply."""

from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import pytest

from accounts.models import User
from games.challenges.boards import Board
from games.fairplay.actions import reporting
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.errors import CannotAppeal, CannotJudge
from games.fairplay.models import Appeal, Verdict
from games.profiles.actions import delete_account
from games.results.models import Result
from tests.desk.support import play_out, settle
from tests.fairplay.support import make_reviewer
from tests.support import seeds

pytestmark = pytest.mark.sqlite

STEPS = 40
KINDS = ("rename", "rename", "disqualify", "bar", "suspend", "clear", "uphold")


@dataclass
class Expected:
    """Kept apart from the site's own log, and recomputed whole after every step."""

    names: list  # those that the player chose or an admin gave, latest last
    standing: dict = field(default_factory=dict)  # each verdict's kind, and what it is about
    appealed: list = field(default_factory=list)

    def about(self, kind):
        return [what for each, what in self.standing.values() if each == kind]

    def outcome(self, verdict):
        if verdict not in self.standing:
            return "reversed"
        return "upheld" if verdict in self.about("uphold") else "pending"

    def pending(self):
        return [verdict for verdict in self.appealed if self.outcome(verdict) == "pending"]

    def check_account(self, player):
        taken, name = set(self.about("rename")), self.names[-1]
        assert player.suspended == bool(self.about("suspend"))
        assert player.barred == bool(self.about("suspend") or self.about("bar"))
        assert player.username.startswith("player-") if name in taken else player.username == name
        logs_in = {each for each in self.names if User.objects.known_as(each).first() == player}
        assert logs_in == taken | {name}

    def check_games(self, games):
        barred = self.about("suspend") or self.about("bar")
        off = {game for chosen in self.about("disqualify") for game in chosen}
        for result in Result.objects.filter(pk__in=games).select_related("entry__challenge"):
            ranks = not barred and result.pk not in off
            assert (result.eligible, Board(result.entry.challenge).count()) == (ranks, ranks)

    def check_appeals(self):
        stored = Appeal.objects.order_by("pk").values_list("outcome", "case__status")
        assert [outcome for outcome, _ in stored] == list(map(self.outcome, self.appealed))
        assert all(status == "open" for outcome, status in stored if outcome == "pending")


@pytest.mark.parametrize("seed", seeds(2))
def test_the_state_is_what_the_standing_verdicts_imply(make_api, make_user, dailies, clock, seed):
    random, rita = Random(seed), make_reviewer(make_api).user
    player = make_user(random.choice(["admin", "Ian"]))
    games = [play_out(daily, player).pk for daily in dailies]
    settle(clock)
    expected = Expected([player.username])

    def give():
        kind, chosen = random.choice(KINDS), random.sample(games, 2)
        with suppress(CannotJudge):
            verdict = judge(open_case(player), rita, kind, "Why.", chosen)
            about = {
                "rename": expected.names[-1],
                "disqualify": list(verdict.results.values_list("pk", flat=True)),
                "uphold": next(iter(expected.pending()), None),
            }
            assert set(about["disqualify"]) <= set(chosen)
            expected.standing[verdict] = kind, about.get(kind)

    def lift():
        verdict = random.choice(list(expected.standing))
        reverse(Verdict.objects.get(pk=verdict.pk), rita, "Why not.")
        del expected.standing[verdict]

    def appeal():
        verdict = random.choice(list(expected.standing))
        if verdict.kind in Verdict.SANCTIONS:
            with suppress(CannotAppeal):
                expected.appealed.append(reporting.appeal(player, verdict.public_id, "Please."))

    def rename_in_the_admin():
        player.username = f"name{len(expected.names)}"
        player.save(update_fields=["username"])
        expected.names.append(player.username)

    for _ in range(STEPS):
        steps = [give, lift, appeal, rename_in_the_admin]
        random.choices(steps, [6, 3, 3, 1] if expected.standing else [1, 0, 0, 0])[0]()
        player.refresh_from_db()
        expected.check_account(player)
        expected.check_games(games)
        expected.check_appeals()
    assert Verdict.objects.count() > STEPS // 3

    if is_deleted := seed % 2:
        delete_account(player)
    while expected.standing:
        lift()
        expected.check_games(games)
        expected.check_appeals()
    if not is_deleted:
        expected.check_account(User.objects.get(pk=player.pk))
