"""A member's report of their league's name."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from frontend.views import guards
from frontend.views.decisions import LinesField
from games.api.errors import status_of
from games.fairplay.actions import reporting
from games.fairplay.errors import TooManyReports
from games.fairplay.models.cases import MAX_COMMENT
from games.leagues.access import find_league


class ReportForm(forms.Form):
    comment = LinesField(max_length=MAX_COMMENT, required=False)


@guards.form_page
@guards.with_account
def report_league(request: HttpRequest, user: User, league_id: str) -> HttpResponse:
    league = find_league(user, league_id)
    reporting.check_may_report_name(user, league)
    form = ReportForm(request.POST if request.method == "POST" else None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            reporting.report_league(user, league, form.cleaned_data["comment"])
        except TooManyReports as error:
            form.add_error(
                None, _("This report was not sent. %(reason)s") % {"reason": error.detail}
            )
            status = status_of(error)
        else:
            messages.success(request, _("Thank you. The reviewers have your report."))
            return redirect("league", league.public_id)
    context = {"league": league, "form": form, "reports_a_day": reporting.REPORTS_PER_DAY}
    return render(request, "frontend/fair_play/report_league.html", context, status=status)
