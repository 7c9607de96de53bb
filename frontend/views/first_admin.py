"""Where the link that a new site prints leads."""

from typing import cast

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.first_admin import FirstAdminForm, is_valid
from accounts.signup import InviteSpent
from frontend.views import guards

TEMPLATE = "account/first_admin.html"


@login_not_required
@guards.form_page
def first_admin(request: HttpRequest, code: str) -> HttpResponse:
    if not is_valid(code):
        return render(request, TEMPLATE, status=404)
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            user = form.make_admin()
        except InviteSpent:
            return render(request, TEMPLATE, status=404)
        except ValidationError as error:
            form.add_error("username", error)
        else:
            messages.success(
                request, _("You are the admin. Start a league to invite your players.")
            )
            return cast(HttpResponse, perform_login(request, user, redirect_url=reverse("leagues")))
    return render(request, TEMPLATE, {"form": form})
