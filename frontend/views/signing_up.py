"""Sign-up on the page of something that needs an account."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signup import SignupForm
from accounts.views import SignupView


def tell_of_no_account(request: HttpRequest) -> None:
    """Call on turning a request away, in case it was a filled-in sign-up form."""
    if "username" in request.POST and not request.user.is_authenticated:
        messages.warning(request, _("No account was made for you."))


class InlineSignupView(SignupView):
    """Whoever must first verify an address comes back to this page afterwards."""

    def carry_on(self, user: User) -> HttpResponse:
        raise NotImplementedError

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)  # type: ignore[no-untyped-call]
        if "email" in form.fields and not form.fields["email"].required:
            del form.fields["email"]
        return form

    def get_success_url(self) -> str:
        return self.request.path

    def form_valid(self, form: SignupForm) -> Any:
        response = super().form_valid(form)
        return self.carry_on(self.request.user) if self.request.user.is_authenticated else response
