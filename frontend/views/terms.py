"""The page of terms before a game that counts, with sign-up for a visitor."""

from collections.abc import Callable
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import signup
from accounts.models import User
from frontend.views import guards
from frontend.views.signing_up import InlineSignupView, tell_of_no_account


def start_on_terms(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    start: Callable[[User], HttpResponse],
) -> HttpResponse:
    """Only a POST calls `start`."""
    if request.user.is_authenticated:
        # A regular's button skips the terms, but a bar has changed them.
        if request.method == "POST" and (not request.user.barred or "barred" in request.POST):
            return start(request.user)
    elif request.method == "POST" and "username" not in request.POST:
        return guards.log_in_again(request, request.path)
    elif signup.is_open(signup.held_invite(request)):
        view = SignupToPlay.as_view(template_name=template, extra_context=context)
        return cast(HttpResponse, view(request, start=start))
    tell_of_no_account(request)
    return render(request, template, context)


class SignupToPlay(InlineSignupView):
    def carry_on(self, user: User) -> HttpResponse:
        return cast(HttpResponse, self.kwargs["start"](user))
