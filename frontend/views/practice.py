"""Choosing, starting and deleting practice games."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from frontend.views import guards
from frontend.views.viewed_challenges import DIFFICULTIES, variant_name
from games.api.callers import player_of, player_or_new_guest
from games.api.limits import COPIES, NEW_GAMES
from games.engine import MalformedRecord, Rules, read_rules, read_seed, read_suits
from games.play.access import own_game
from games.play.actions.deleting import delete_game
from games.play.actions.starting import play_on, start_practice
from games.play.errors import NoDelete
from games.play.models import Game
from games.play.players import Player
from plumbing.lanes import LaneName, in_lane

# Where release 0.2.0 kept the last choice.
COOKIE = "practice"
UNFINISHED_SHOWN = 5


@dataclass(frozen=True)
class LastChoice:
    """The kind of game that a player last had in free play."""

    rules: Rules = Rules.CLASSIC
    suits: int = 1

    @classmethod
    def like(cls, game: Game) -> "LastChoice":
        return cls(Rules(game.deal.rules), game.deal.suits)

    @classmethod
    def recall(cls, request: HttpRequest) -> "LastChoice":
        free = player_of(request).games.filter(ends_at=None).select_related("deal")
        if latest := free.order_by("-started_at", "-pk").first():
            return cls.like(latest)
        rules, _dash, suits = request.COOKIES.get(COOKIE, "").partition("-")
        try:
            return cls(read_rules(rules), read_suits(suits))
        except MalformedRecord:
            return cls()

    @property
    def title(self) -> str:
        return variant_name(self.rules, self.suits)


class DealForm(forms.Form):
    """The engine's readers decide what is valid, as they do for the API."""

    rules = forms.CharField(required=False)
    suits = forms.CharField(required=False)
    seed = forms.CharField(required=False)

    def clean_rules(self) -> Rules:
        rules = self.cleaned_data["rules"]
        try:
            return read_rules(rules or None)
        except MalformedRecord:
            raise forms.ValidationError(
                _("Choose Classic or Bicycle, not “%(value)s”.") % {"value": rules}
            ) from None

    def clean_suits(self) -> int:
        suits = self.cleaned_data["suits"]
        try:
            return read_suits(suits)
        except MalformedRecord:
            message = _("Choose one, two or four suits.")
            if suits:
                message = _("Choose one, two or four suits, not “%(value)s”.") % {"value": suits}
            raise forms.ValidationError(message) from None

    def clean_seed(self) -> str:
        seed = self.cleaned_data["seed"]
        try:
            return read_seed(seed) if seed else ""
        except MalformedRecord:
            message = _("A seed is up to 64 letters (a to z), digits and hyphens, with no spaces.")
            raise forms.ValidationError(message) from None


@guards.form_page
def practice(request: HttpRequest) -> HttpResponse:
    """A shared address only fills in the form, so a crawler or a link preview starts no game."""
    form = DealForm(request.POST if request.method == "POST" else _suggested(request))
    if form.is_valid() and request.method == "POST":
        NEW_GAMES.spend(request)
        game = start_practice(player_or_new_guest(request), **form.cleaned_data)
        return redirect("table", game.public_id)
    deal = form.cleaned_data
    unfinished = player_of(request).games.resumable().order_by("-last_action_at")
    context = {
        "form": form,
        "deal": deal,
        "shared": form.is_valid() and deal["seed"] and variant_name(deal["rules"], deal["suits"]),
        "difficulties": DIFFICULTIES,
        "games": unfinished.select_related("deal")[:UNFINISHED_SHOWN],
    }
    status = 400 if form.errors else 200
    return render(request, "frontend/practice/page.html", context, status=status)


@in_lane(LaneName.HEAVY)
@require_POST
@guards.with_account
def finish(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    """Carries a settled game on as practice, from where it stopped."""
    player = Player(user)
    game = own_game(player, game_id)
    COPIES.spend(request)
    return redirect("table", play_on(player, game).public_id)


@guards.form_page
@guards.with_visible_game
def delete(request: HttpRequest, game: Game) -> HttpResponse:
    if not game.format.deletable:
        raise NoDelete
    if request.method != "POST":
        return render(request, "frontend/practice/delete.html", {"game": game})
    delete_game(player_of(request), game.public_id)
    messages.info(request, _("The game is deleted."))
    return redirect("statistics")


def _suggested(request: HttpRequest) -> dict[str, object]:
    # An address with a seed must name the same deal for everyone, whatever they last played.
    usual = LastChoice() if request.GET.get("seed") else LastChoice.recall(request)
    return {"rules": usual.rules.value, "suits": usual.suits, **request.GET.dict()}
