"""Puts the queue and the desk's routes in the admin, behind its log-in."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from accounts import usernames
from accounts.models import FormerName
from frontend.admin.base import ReadOnlyAdmin
from frontend.desk import game_data, views
from frontend.desk.access import is_reviewer, readable_cases
from frontend.desk.queue import TrayFilter, trays
from games.fairplay.models import Case


class CaseAdmin(ReadOnlyAdmin):
    change_list_template = "frontend/desk/queue.html"
    list_filter = [TrayFilter]
    link_filters = (TrayFilter.parameter_name,)
    list_per_page = 50

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return is_reviewer(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return readable_cases(request).prefetch_related("verdicts")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Case], search_term: str
    ) -> tuple[QuerySet[Case], bool]:
        return queryset.filter(player_named(search_term)), False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"trays": trays(request)})

    def get_urls(self) -> list[URLPattern]:
        game = "<int:case_id>/games/<slug:game_id>"
        routes: dict[str, tuple[str, Callable[..., HttpResponse]]] = {
            "changelist": ("", self.changelist_view),
            "open": ("open/", views.open_case),
            "next": ("next/", views.take_next),
            "change": ("<int:case_id>/", views.case_page),
            "claim": ("<int:case_id>/claim/", views.claim),
            "release": ("<int:case_id>/release/", views.release),
            "skip": ("<int:case_id>/skip/", views.skip),
            "effects": ("<int:case_id>/effects/", views.effects),
            "charts": (f"{game}/charts/", game_data.charts),
            "frames": (f"{game}/frames/", game_data.frames),
        }
        return [
            path(route, self.admin_site.admin_view(view), name=f"fairplay_case_{name}")
            for name, (route, view) in routes.items()
        ]


def player_named(text: str) -> Q:
    """By any part of the name, or of one that a verdict took away."""
    part = usernames.loose_fold(text.strip())
    if not part:
        return Q()
    formerly = FormerName.objects.filter(loose_name__contains=part)
    return Q(player__loose_name__contains=part) | Q(player__in=formerly.values("user"))
