"""What changes an account as a whole."""

from typing import Any

from django.db import transaction

from accounts.models import User
from games.challenges.actions.boards import anonymise_entries
from games.challenges.models import DeletedPlayer
from games.fairplay.actions.sanctions import outlive_account
from games.ladder.actions.starting import delete_ladder_games
from games.leagues.actions.membership import leave_for_good
from games.learning.actions.exercises import forget_exercises
from games.play.actions.deleting import forget_player
from games.play.errors import Conflict
from games.play.models import Game
from games.standings.actions import anonymise_standings
from plumbing.jobs.queues import FIRST_DELAY, Queue
from plumbing.pacing import BATCH, pacing_writes
from plumbing.translation import gettext_lazy as _

DELETIONS = Queue("deletions")  # by user


class StaffAccount(Conflict):
    code = "staff_account"
    detail = _("A staff account cannot be deleted. Ask an admin to remove its staff status first.")


class AlreadyRanked(Conflict):
    code = "already_ranked"
    detail = _(
        "This account has started a daily, a challenge or a rated game, so it cannot "
        "become a bot. Make a new account for the program."
    )


@transaction.atomic
def declare_bot(user: User) -> None:
    """Before its first result, so that no result ever has to change boards."""
    if not user.lock_and_reread().bot and user.results.exists():
        raise AlreadyRanked
    user.bot = True
    user.save(update_fields=["bot"])


def delete_account(user: User) -> None:
    """Ranked games stay, with no name on them, so that no board and no standings change."""
    if user.is_staff:
        raise StaffAccount
    if _has_many_games(user):
        # It takes several transactions, so the worker must finish it if this process dies.
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(is_active=False)
            DELETIONS.add(user.pk, delay=FIRST_DELAY)
        with pacing_writes():
            while _has_many_games(user):
                _forget_some_games(user)
    _delete_the_rest(user)


def finish_next_deletion() -> bool:
    """False if none was cut short."""
    return DELETIONS.run_next(_finish_deletion)


def _finish_deletion(user_pk: int) -> None:
    for user in User.objects.filter(pk=user_pk):
        if _has_many_games(user):
            _forget_some_games(user)
            DELETIONS.add(user_pk)
        else:
            _delete_the_rest(user)


def _has_many_games(user: User) -> bool:
    return user.games.all()[BATCH:].exists()


@transaction.atomic
def _forget_some_games(user: User) -> None:
    if user.lock():
        pks = list(user.games.values_list("pk", flat=True)[:BATCH])
        _forget_games(pks)
        delete_ladder_games(user.results.filter(game__in=pks))


def _forget_games(pks: list[int]) -> None:
    games = Game.objects.filter(pk__in=pks)
    forget_player(games)
    forget_exercises(games)


@transaction.atomic
def _delete_the_rest(user: User) -> None:
    if not user.lock():
        return
    # First, so that no move is still under way in a ladder game when its result goes.
    _forget_games(list(user.games.values_list("pk", flat=True)))
    outlive_account(user)
    leave_for_good(user)
    stand_in = DeletedPlayer.objects.create()
    anonymise_standings(user, stand_in)
    anonymise_entries(user, stand_in)
    # The stronger lock keeps out any new row that points to them, so that none is missed.
    User.objects.select_for_update().get(pk=user.pk)
    DELETIONS.jobs.filter(key=user.pk).delete()
    user.delete()


@transaction.atomic
def change_settings(user: User, changes: dict[str, Any]) -> dict[str, Any]:
    """Merges under a lock, so that two devices cannot undo each other. Returns all choices."""
    user = user.lock_and_reread()
    user.settings |= changes
    user.save(update_fields=["settings"])
    return dict(user.settings)
