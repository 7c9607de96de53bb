"""Following other players. Nobody is told who follows them."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Follow, User

MAX_FOLLOWED = 500


class CannotFollow(Exception):
    pass


@transaction.atomic
def follow(follower: User, followed: User) -> None:
    if follower == followed:
        raise CannotFollow(_("You cannot follow yourself."))
    if len(User.lock_all(follower, followed)) < 2:
        raise CannotFollow(_("That account has just been deleted."))
    if follower.follows.exclude(followed=followed).count() >= MAX_FOLLOWED:
        words = ngettext(
            "You can follow at most %(count)s player.",
            "You can follow at most %(count)s players.",
            MAX_FOLLOWED,
        )
        raise CannotFollow(words % {"count": MAX_FOLLOWED})
    Follow.objects.get_or_create(follower=follower, followed=followed)


def unfollow(follower: User, followed: User) -> None:
    follower.follows.filter(followed=followed).delete()
