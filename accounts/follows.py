"""Following other players. Nobody is told who follows them."""

from django.db import transaction

from accounts.models import Follow, User

MAX_FOLLOWED = 500


class CannotFollow(Exception):
    pass


@transaction.atomic
def follow(follower: User, followed: User) -> None:
    if follower == followed:
        raise CannotFollow("You are always on your own boards.")
    if len(User.lock_all(follower, followed)) < 2:
        raise CannotFollow("That account has just been deleted.")
    if follower.follows.exclude(followed=followed).count() >= MAX_FOLLOWED:
        raise CannotFollow(f"You can follow at most {MAX_FOLLOWED} players.")
    Follow.objects.get_or_create(follower=follower, followed=followed)


def unfollow(follower: User, followed: User) -> None:
    follower.follows.filter(followed=followed).delete()
