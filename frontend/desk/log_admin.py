"""The log of verdicts, to read."""

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from frontend.admin.base import ReadOnlyAdmin
from frontend.desk.access import is_reviewer, readable_cases
from frontend.desk.case_admin import player_named
from games.fairplay.models import Verdict


class VerdictAdmin(ReadOnlyAdmin):
    change_list_template = "frontend/desk/log.html"
    ordering = ["-pk"]
    list_per_page = 50

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return is_reviewer(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Verdict]:
        readable = Verdict.objects.filter(case__in=readable_cases(request))
        return readable.select_related("player", "reversal", "reverses").with_games()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Verdict], search_term: str
    ) -> tuple[QuerySet[Verdict], bool]:
        return queryset.filter(player_named(search_term)), False

    def get_urls(self) -> list[URLPattern]:
        """A row holds the whole verdict and links to its case, so it has no page of its own."""
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="fairplay_verdict_changelist")]
