from django.contrib import admin
from django.contrib.admin.utils import display_for_value
from django.urls import reverse
from django.utils.html import format_html

from frontend.admin.base import DealAdmin, ReadOnlyAdmin, sealed
from games.challenges.models import Challenge, Entry
from games.play.vault import public_solution


@admin.register(Challenge)
class ChallengeAdmin(DealAdmin):
    columns = ("public_id", "date", "variant", "closes_at", "ended_at")
    list_display = columns
    list_filter = ["suits", "date"]
    list_select_related = ["deal"]
    ordering = ["-opens_at", "suits"]
    search_fields = ["=public_id", "^date"]
    search_help_text = "A challenge's id, a date such as 2026-12-25, or a seed that is public."
    fields = [*columns, "opens_at", "ends_at", "commitment", "par"]
    fields += ["seed", "cards", "winning_line", "entrants"]

    # A page of details shows what a method returns as it is, and only a list formats it.
    @admin.display(ordering="settles_at")
    def ends_at(self, challenge: Challenge) -> str:
        return self._shown(challenge.settles_at)

    @admin.display(ordering="settled_at")
    def ended_at(self, challenge: Challenge) -> str:
        return self._shown(challenge.settled_at)

    @admin.display
    def par(self, challenge: Challenge) -> str:
        return self._shown(challenge.par)

    @admin.display
    def commitment(self, challenge: Challenge) -> str:
        return challenge.deal.commitment

    @admin.display
    def winning_line(self, challenge: Challenge) -> str:
        deal = challenge.deal
        return sealed(deal) if deal.sealed else self._shown(public_solution(challenge))

    @admin.display(description="Entries")
    def entrants(self, challenge: Challenge) -> str:
        entries = reverse("admin:challenges_entry_changelist", query={"challenge": challenge.pk})
        return format_html('<a href="{}">List the entries</a>', entries)

    def _shown(self, value: object) -> str:
        return display_for_value(value, self.get_empty_value_display())


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["player", "challenge", "game", "won", "runs", "score", "seconds", "ended_at"]
    list_filter = ["won", "pure", "division", "eligible"]
    list_select_related = ["player", "challenge__deal", "result__game"]
    link_filters = ("challenge",)
    search_fields = ["player__username", "=result__game__public_id", "=challenge__public_id"]
    search_help_text = "A username, or the id of a game or a challenge."

    @admin.display
    def game(self, entry: Entry) -> str:
        return entry.result.game.public_id
