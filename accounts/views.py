"""Signing up, confirming an address and resetting a password. The other views are allauth's."""

from http import HTTPStatus
from typing import Any

from allauth.account import views
from allauth.account.forms import ReauthenticateForm
from allauth.account.stages import EmailVerificationStage, LoginStageController
from allauth.account.utils import passthrough_next_redirect_url, perform_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from rest_framework.exceptions import Throttled

from accounts import signup
from accounts.credentials import is_ended_confirmation


class SignupView(views.SignupView):
    form_class = signup.SignupForm

    def is_open(self) -> bool:
        signup.hold_invite(self.request, self.request.GET.get("invite", ""))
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
        except Throttled:
            form.add_error(None, signup.TOO_MANY_ACCOUNTS)
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=HTTPStatus.TOO_MANY_REQUESTS)


class ConfirmEmailView(views.ConfirmEmailView):
    """The link proves the mailbox, and a log-in or the password proves the account.

    On the link alone, whoever holds a mistyped address could confirm it, then reset the password.
    """

    def get_object(self, queryset: Any = None) -> Any:
        if is_ended_confirmation(self.kwargs["key"]):
            raise Http404
        return super().get_object(queryset)  # type: ignore[no-untyped-call]

    def password_form(self) -> ReauthenticateForm | None:
        """None if this browser has given the password already."""
        user = self.object.email_address.user
        waiting = LoginStageController.enter(self.request, EmailVerificationStage.key)
        if user in (self.request.user, waiting and waiting.login.user):
            return None
        data = self.request.POST if self.request.method == "POST" else None
        form = ReauthenticateForm(data, user=user)
        form.fields["password"].help_text = ""  # Its offer of a reset needs a confirmed address.
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**{"form": self.object and self.password_form(), **kwargs})

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            self.object = self.get_object()
        except Http404:
            return self.get()
        form = self.password_form()
        if form and not form.is_valid():
            return self.render_to_response(self.get_context_data(form=form))
        response = super().post(*args, **kwargs)
        if form and self.request.user.is_anonymous:
            return perform_login(self.request, form.user)
        return response

    def logout_other_user(self, confirmation: Any) -> None:
        """A stranger who gives a player's address must not be able to log them out by it."""


class PasswordResetView(views.PasswordResetView):
    def get_success_url(self) -> str:
        """allauth would go straight to `next`, which is for after the log-in."""
        return passthrough_next_redirect_url(self.request, str(self.success_url), "next")


class PasswordResetFromKeyView(views.PasswordResetFromKeyView):
    def get_success_url(self) -> str:
        return passthrough_next_redirect_url(self.request, str(self.success_url), "next")
