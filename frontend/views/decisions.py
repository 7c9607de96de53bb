"""What a player is told of the verdicts on them, and their one appeal against each."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from frontend.views import guards
from games.api.errors import status_of
from games.fairplay.access import decisions_about
from games.fairplay.actions import reporting
from games.fairplay.errors import CannotAppeal
from games.fairplay.models.cases import MAX_APPEAL


class LinesField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        """A browser counts a line break as one character, then sends it as two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class AppealForm(forms.Form):
    text = LinesField(
        max_length=MAX_APPEAL,
        error_messages={"required": _("Say why you think the decision is wrong.")},
    )


@require_safe
@guards.with_account
def decisions(request: HttpRequest, user: User) -> HttpResponse:
    return _draw(request, user)


@guards.form_page
@guards.with_account
def appeal(request: HttpRequest, user: User, decision_id: str) -> HttpResponse:
    # A refused form is drawn at this address, so a browser may come back to it.
    if request.method != "POST":
        return redirect("decisions")
    form = AppealForm(request.POST)
    if not form.is_valid():
        return _draw(request, user, 400, refused=form, refused_id=decision_id)
    try:
        reporting.appeal(user, decision_id, form.cleaned_data["text"])
    except CannotAppeal as error:
        return _draw(
            request, user, status_of(error), refused=form, refused_id=decision_id, why=error
        )
    messages.success(request, _("Your appeal has been sent."))
    return redirect("decisions")


def _draw(request: HttpRequest, user: User, status: int = 200, **refusal: object) -> HttpResponse:
    # Before the decisions are read, so that one given in between still gets its notice.
    reporting.mark_notice_read(user)
    context = {"decisions": decisions_about(user), "max_appeal": MAX_APPEAL, **refusal}
    return render(request, "frontend/fair_play/decisions.html", context, status=status)
