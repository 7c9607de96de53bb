from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges.dailies import has_todays_deals
from plumbing.lanes import LaneName, in_lane
from spider_site.background.heartbeat import failing_workers
from spider_site.operations.probing import in_time, try_a_write


@in_lane(LaneName.PROBES)
@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 while the site can serve today's deals and store moves, even if a worker is failing."""
    try:
        has_deals, failing = in_time(_examine)
    except Error:
        return JsonResponse({"status": "cannot write to the database"}, status=503)
    workers = {"failing_workers": failing} if failing else {}
    if not has_deals:
        return JsonResponse({"status": "no deals in stock", **workers}, status=503)
    return JsonResponse({"status": "degraded" if failing else "ok", **workers})


def _examine() -> tuple[bool, list[str]]:
    try_a_write()
    return has_todays_deals(), failing_workers()


@in_lane(LaneName.LIVEZ)
@login_not_required
@require_safe
@never_cache
def livez(request: HttpRequest) -> JsonResponse:
    """200 while the process answers at all. Restarting it would not bring back a database."""
    return JsonResponse({"status": "ok"})
