"""The API's files, for links on pages: a refusal here is a page, and not JSON."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.http import content_disposition_header
from rest_framework.renderers import JSONRenderer

from frontend.views import guards
from games.api.callers import player_of
from games.api.export import export_of
from games.api.limits import EXPORTS, REPLAYS
from games.play.models import Game
from games.play.vault import record_of
from plumbing.lanes import LaneName, in_lane


@in_lane(LaneName.HEAVY)
@guards.page
def export(request: HttpRequest) -> HttpResponseBase:
    if not request.user.is_authenticated:
        return guards.log_in_again(request, reverse("my-data"))
    EXPORTS.spend(request)
    return export_of(request.user)


@in_lane(LaneName.HEAVY)
@guards.page
@guards.with_visible_game
def record(request: HttpRequest, game: Game) -> HttpResponse:
    REPLAYS.spend(request)
    content = JSONRenderer().render(record_of(game, player_of(request)).to_json())
    attachment = content_disposition_header(True, f"spider-{game.public_id}.json")
    return HttpResponse(content, "application/json", headers={"Content-Disposition": attachment})
