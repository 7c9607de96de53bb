"""The queue's trays, and the count that reviewers see on the site."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from frontend.desk.access import is_reviewer, reviewer_of
from games.fairplay.access import cases_for, in_hand, open_cases
from games.fairplay.models import Appeal, Case

WAITING = "waiting"


class TrayFilter(admin.SimpleListFilter):
    title = "tray"
    parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name) for name in [*_open_trays(request), *_past_trays()]]

    def value(self) -> str:
        chosen = super().value() or ("all" if self.request.GET.get("q") else WAITING)
        return chosen if chosen in dict(self.lookup_choices) else WAITING

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        if (past := _past_trays().get(self.value())) is not None:
            return queryset.filter(past).order_by("-pk")
        return (queryset & open_cases()).filter(_open_trays(request)[self.value()])


def trays(request: HttpRequest) -> dict[str, int | None]:
    """Each one's size, or None for those that only ever grow."""
    counts = {f"in_{name}": Count("pk", filter=q) for name, q in _open_trays(request).items()}
    found = _open_to(request).aggregate(**counts)
    return {name: found.get(f"in_{name}") for name in [*_open_trays(request), *_past_trays()]}


def waiting_cases(request: HttpRequest) -> dict[str, object]:
    """A context processor. Only a page that shows the count pays for it."""
    return {"waiting_cases": partial(_count_waiting, request)}


def _count_waiting(request: HttpRequest) -> int | None:
    # A request that is refused early has no user yet.
    if not hasattr(request, "user") or not is_reviewer(request):
        return None
    return _open_to(request).filter(waiting=True).count()


def _open_to(request: HttpRequest) -> QuerySet[Case]:
    return cases_for(reviewer_of(request)) & open_cases()


def _open_trays(request: HttpRequest) -> dict[str, Q]:
    pending = Appeal.objects.filter(case=OuterRef("pk"), outcome=Appeal.Outcome.PENDING)
    return {
        WAITING: Q(waiting=True),
        "appeals": Q(Exists(pending)),
        "weak": Q(waiting=False),
        "mine": in_hand() & Q(claimed_by=reviewer_of(request)),
    }


def _past_trays() -> dict[str, Q]:
    return {
        "closed": Q(status=Case.Status.CLOSED),
        "lapsed": Q(status=Case.Status.LAPSED),
        "all": Q(),
    }
