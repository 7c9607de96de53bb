"""The account pages for export, API tokens, bots and deletion."""

from allauth.account.forms import ReauthenticateForm
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import MAX_TOKENS_PER_USER, Token, User
from frontend.views import guards
from games.api.paging import page_of
from games.profiles.actions import AlreadyRanked, StaffAccount, declare_bot, delete_account

TOKENS_PER_PAGE = 10


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": gettext_lazy("Name for a new token")}


@guards.form_page
@guards.with_account
def my_data(request: HttpRequest, user: User) -> HttpResponse:
    """A new key is in the answer to its POST alone: a redirect would have to store it."""
    shown, key = {"name": request.GET.get("name")}, None
    form = TokenForm(request.POST if request.method == "POST" else None, initial=shown)
    if form.is_valid():
        form, key = TokenForm(), Token.objects.issue(user, form.cleaned_data["name"])
    context = {
        "form": form,
        "key": key,
        "at_tokens": request.method == "POST" or "page" in request.GET or "name" in request.GET,
        "tokens": page_of(request, user.tokens.order_by("-pk"), TOKENS_PER_PAGE),
        "may_be_bot": not user.results.exists(),
        "max_tokens": MAX_TOKENS_PER_USER,
    }
    return render(request, "account/my_data.html", context)


@require_POST
@guards.with_account
def revoke_token(request: HttpRequest, user: User, token_id: str) -> HttpResponse:
    revoked = Token.objects.revoke(user, token_id)
    messages.info(request, _("The token is revoked.") if revoked else _("You have no such token."))
    return redirect(reverse("my-data", query={"page": 1}, fragment="tokens"))


@guards.form_page
@guards.with_account
def become_bot(request: HttpRequest, user: User) -> HttpResponse:
    if request.method != "POST" and not user.bot:
        return render(request, "account/become_bot.html")
    try:
        declare_bot(user)
    except AlreadyRanked as error:
        messages.error(request, error.detail)
    else:
        messages.info(request, _("This account is a bot."))
    return redirect("my-data")


@guards.form_page
@guards.with_account
def delete(request: HttpRequest, user: User) -> HttpResponse:
    # allauth's form counts wrong passwords toward the log-in's lock-out.
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        try:
            delete_account(user)
        except StaffAccount as error:
            form.add_error(None, error.detail)
        else:
            logout(request)
            messages.info(request, _("Your account is deleted. Thank you for playing."))
            return redirect("home")
    return render(request, "account/delete.html", {"form": form})
