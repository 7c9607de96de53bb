"""What the upgrade does to a log that holds sequences which can no longer be given."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from games.fairplay.actions import reporting
from games.fairplay.actions.judging import open_case, reverse
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Case, Verdict
from tests.desk.support import play_out
from tests.fairplay.support import make_reviewer

MIGRATION = import_module("games.fairplay.migrations.0003_derive_again").Migration


def upgrade():
    # That step uses fields that are gone. tests/releases runs it on a kept site.
    for operation in MIGRATION.operations:
        if operation.code.__name__ != "mark_incomplete":
            operation.code(apps, None)


def logged(player, kind, **fields):
    case = open_case(player)
    return Verdict.objects.create(case=case, player=player, kind=kind, at=timezone.now(), **fields)


def renamed_twice(name, now):
    player = User.objects.create_user(now)
    return [logged(player, "rename", old_name=old) for old in (name, "player-00000000")]


def name_of(verdict):
    return User.objects.get(pk=verdict.player_id).username


@pytest.mark.parametrize("order", [1, -1])
def test_two_renamings_are_reversed_in_either_order(make_api, order):
    rita = make_reviewer(make_api).user
    first, second = renamed_twice("Ian", "player-22222222")[::order]
    upgrade()

    reverse(first, rita, "One.")
    assert User.objects.known_as("ian").get().username == "player-22222222"
    reverse(second, rita, "Two.")
    assert name_of(first) == "Ian"


def test_a_name_that_two_reversals_lost_comes_back_unless_another_has_it(db):
    lost, gone = renamed_twice("Ian", "player-22222222"), renamed_twice("eve", "player-33333333")
    for verdict in (*lost, *gone):
        logged(verdict.player, "reverse", reverses=verdict)
    eve = User.objects.create_user("Eve")
    upgrade()

    assert (name_of(lost[0]), name_of(gone[0])) == ("Ian", "player-33333333")
    assert User.objects.known_as("eve").get() == eve


def test_a_reversal_says_what_to_do_about_a_look_alike_that_signed_up(make_api):
    rita = make_reviewer(make_api).user
    verdict = logged(User.objects.create_user("player-22222222"), "rename", old_name="Ian")
    User.objects.create_user("lan")
    upgrade()

    with pytest.raises(CannotJudge, match="Have an admin give this player another"):
        reverse(verdict, rita, "Harmless.")
    assert User.objects.known_as("Ian").get() == verdict.player


def test_reports_join_the_queue(bob, daily):
    reporting.report(bob.user, play_out(daily, "ada").game.public_id, "cheating")
    Case.objects.update(waiting=False)

    upgrade()

    assert Case.objects.get().waiting
