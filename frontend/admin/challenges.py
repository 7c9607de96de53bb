from datetime import datetime

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from frontend.admin.base import SEALED, DealAdmin, ReadOnlyAdmin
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

    @admin.display(ordering="settles_at")
    def ends_at(self, challenge: Challenge) -> datetime:
        return challenge.settles_at

    @admin.display(ordering="settled_at")
    def ended_at(self, challenge: Challenge) -> datetime | None:
        return challenge.settled_at

    @admin.display
    def commitment(self, challenge: Challenge) -> str:
        return challenge.deal.commitment

    @admin.display
    def winning_line(self, challenge: Challenge) -> str:
        return public_solution(challenge) or (SEALED if challenge.deal.sealed else "None")

    @admin.display(description="Entries")
    def entrants(self, challenge: Challenge) -> str:
        entries = reverse("admin:challenges_entry_changelist", query={"challenge": challenge.pk})
        return format_html('<a href="{}">List the entries</a>', entries)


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
