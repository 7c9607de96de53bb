"""The sign-up page. Every other account page is allauth's own."""

from http import HTTPStatus
from typing import Any

from allauth.account import views
from allauth.account.utils import passthrough_next_redirect_url
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts import signup


class SignupView(views.SignupView):
    form_class = signup.SignupForm

    def is_open(self) -> bool:
        # Kept in the session, so that the visitor can look around and sign up afterwards.
        if signup.needs_invite() and signup.is_open(invite := self.request.GET.get("invite", "")):
            self.request.session[signup.INVITE_SESSION_KEY] = invite
        return bool(super().is_open())  # type: ignore[no-untyped-call]

    def closed(self) -> HttpResponse:
        _, reason = signup.refusal(
            self.request.GET.get("invite") or signup.held_invite(self.request)
        )
        status = HTTPStatus.FORBIDDEN if self.request.method == "POST" else HTTPStatus.OK
        login_url = passthrough_next_redirect_url(self.request, reverse("account_login"), "next")
        context = {"reason": reason, "login_url": login_url}
        return render(self.request, "accounts/signup_closed.html", context, status=status)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "invite": signup.held_invite(self.request)}

    def form_valid(self, form: signup.SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except signup.InviteSpent:
            return self.closed()
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
