from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from frontend.admin.base import DealAdmin, ReadOnlyAdmin, sealed
from games.play import vault
from games.play.models import Game, StoredMove


@admin.register(Game)
class GameAdmin(DealAdmin):
    columns = ("public_id", "player", "variant", "kind", "status", "score", "started_at")
    list_display = columns
    list_filter = ["kind", "stored_status", "deal__suits", "deal__rules", "started_at"]
    list_select_related = ["player", "deal"]
    search_fields = ["=public_id", "player__username"]
    search_help_text = "A game's id, a username, or a seed that is public."
    fields = [*columns, "ended_at", "ends_at", "seq", "inherited", "undos_used", "hints_used"]
    fields += ["seed", "cards", "move_log"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.kept()

    @admin.display(description="Moves")
    def move_log(self, game: Game) -> str:
        if game.deal.sealed:
            return sealed(game.deal)
        moves = reverse("admin:play_storedmove_changelist", query={"game": game.pk})
        return format_html('<a href="{}">List the moves made in this game</a>', moves)


@admin.register(StoredMove)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ["seq", "action", "game", "at", "revealed", "think_ms", "input"]
    list_filter = ["revealed", "input"]
    list_select_related = ["game"]
    link_filters = ("game",)
    ordering = ["-game_id", "seq"]
    search_fields = ["=game__public_id", "game__player__username", "=action"]
    search_help_text = "A game's id, a username or an action. Sealed games are left out."

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredMove]:
        return (
            vault.unsealed_moves().exclude(game__in=Game.objects.deleted()).order_by(*self.ordering)
        )
