"""Following players, and the list of those followed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import follows
from accounts.models import User
from frontend.views import guards
from games.api.paging import page_of
from games.profiles.profile import find_player
from plumbing.bidi import isolate

PLAYERS_PER_PAGE = 24


@require_safe
@guards.with_account
def following(request: HttpRequest, user: User) -> HttpResponse:
    followed = user.follows.select_related("followed").order_by("followed__folded_name")
    page = page_of(request, followed, PLAYERS_PER_PAGE)
    return render(request, "frontend/profile/following.html", {"follows": page})


@require_POST
@guards.with_account
def follow(request: HttpRequest, user: User, username: str) -> HttpResponse:
    player = find_player(username)
    try:
        follows.follow(user, player)
    except follows.CannotFollow as error:
        messages.error(request, str(error))
    return redirect("profile", player.username)


@require_POST
@guards.with_account
def unfollow(request: HttpRequest, user: User, username: str) -> HttpResponse:
    """Returns to the page of the list that asked, or else to the profile."""
    player = find_player(username)
    follows.unfollow(user, player)
    if page := request.POST.get("page"):
        name = isolate(player.username)
        messages.info(request, _("You no longer follow %(name)s.") % {"name": name})
        return redirect(reverse("following", query={"page": page}))
    return redirect("profile", player.username)
