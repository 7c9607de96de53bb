from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges.dailies import todays_dailies
from games.challenges.errors import NotReady


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 once the site can serve today's deals."""
    try:
        todays_dailies()
    except NotReady:
        return JsonResponse({"status": "no deals in stock"}, status=503)
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})


@login_not_required
@require_safe
@never_cache
def livez(request: HttpRequest) -> JsonResponse:
    """200 while the process answers at all. Restarting it would not bring back a database."""
    return JsonResponse({"status": "ok"})
