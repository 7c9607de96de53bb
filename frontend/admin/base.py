"""The base of every admin page that stands near a secret."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from games.play import vault
from games.play.models import Deal


def sealed(deal: Deal) -> str:
    return f"Sealed until the {'challenge' if hasattr(deal, 'challenge') else 'game'} ends"


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """Read-only, and blind to sealed deals: staff play too."""

    actions = None
    show_full_result_count = False
    # Filters that links may use, beside those in list_filter.
    link_filters: tuple[str, ...] = ()

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any field of the model itself, so a filter on the snapshot would spell
        # out hidden cards one guess at a time.
        fields = [name for name in self.list_filter if isinstance(name, str)]
        field, _, test = lookup.rpartition("__")
        return lookup in (*fields, *self.link_filters) or (
            field in fields and test in {"exact", "gte", "lt", "isnull"}
        )


class DealAdmin(ReadOnlyAdmin):
    """For models with a `deal`. Shows it, and finds it by seed, once it is no longer sealed."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        if seed := search_term.strip().lower():
            found |= queryset.filter(vault.with_public_seed(seed))
        return found, duplicates

    @admin.display(description="Deal")
    def variant(self, row: Any) -> str:
        return str(row.deal)

    @admin.display
    def seed(self, row: Any) -> str:
        return vault.public_seed(row.deal) or (
            sealed(row.deal) if row.deal.sealed else "Given as cards"
        )

    @admin.display
    def cards(self, row: Any) -> str:
        return vault.public_cards(row.deal) or sealed(row.deal)
