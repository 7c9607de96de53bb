"""What the server stores. Each period comes from the constant that enforces it."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import outbox
from frontend.views import guards
from games.fairplay.actions.traces import TRACES_KEPT
from games.play import quota
from games.play.actions.deleting import GUEST_KEPT, UNFINISHED_KEPT


@guards.page
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "private": settings.SPIDER_PRIVATE,
        "unfinished_days": UNFINISHED_KEPT.days,
        "guest_days": GUEST_KEPT.days,
        "trace_days": TRACES_KEPT.days,
        "session_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "mail_hours": outbox.HOURS_KEPT,
        "quota_days": timedelta(seconds=quota.ACTIONS.seconds_kept).days,
        "backups": settings.SPIDER_BACKUPS,
    }
    return render(request, "frontend/privacy/page.html", context)
