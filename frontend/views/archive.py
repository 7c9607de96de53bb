"""The dailies of past days."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.views.practice import Choice
from games.challenges.boards import DELETED_PLAYER
from games.play.requests import PageQuerySerializer
from games.standings.archive import past_days


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    query = PageQuerySerializer(data=request.GET)
    if not query.is_valid():
        raise Http404
    days = past_days(query.validated_data["page"])
    if days.number > 1 and not days.rows:
        raise Http404
    context = {
        "days": days,
        "deleted_player": DELETED_PLAYER,
        "choice": Choice.recall(request),
        "return_to": request.get_full_path(),
    }
    return render(request, "frontend/archive/page.html", context)
