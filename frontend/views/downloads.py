"""The API's files, for links on pages: a refusal here is a page, and not JSON."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from rest_framework.renderers import JSONRenderer

from frontend.views import guards
from games.play.models import Game
from games.play.players import Player
from games.play.vault import record_of
from games.profiles.export import EXPORT_NAME, EXPORTS, export_of


@guards.page
def export(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return guards.log_in_again(request, reverse("my-data"))
    EXPORTS.spend(request)
    return _file(EXPORT_NAME, export_of(request.user))


@guards.page
@guards.with_visible_game
def record(request: HttpRequest, game: Game) -> HttpResponse:
    return _file(f"spider-{game.public_id}.json", record_of(game, Player.of(request)).to_json())


def _file(name: str, content: Any) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(JSONRenderer().render(content), "application/json", headers=headers)
