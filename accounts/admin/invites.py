from allauth.core import context
from django.contrib import admin
from django.http import HttpRequest

from accounts.models import Invite
from plumbing.addresses import public_url


class InviteAdmin(admin.ModelAdmin[Invite]):
    """Invites are made and deleted. An edit would write a stale count over a sign-up's."""

    list_display = ("__str__", "link", "uses", "max_uses", "expires_at")
    search_fields = ("note", "users__username")
    ordering = ("-created_at",)

    def has_change_permission(self, request: HttpRequest, obj: Invite | None = None) -> bool:
        return False

    def get_readonly_fields(
        self, request: HttpRequest, obj: Invite | None = None
    ) -> tuple[str, ...]:
        return ("link", "uses", "used_by") if obj else ()

    def link(self, invite: Invite) -> str:
        return public_url(context.request, invite.path)

    def used_by(self, invite: Invite) -> str:
        return ", ".join(invite.users.values_list("username", flat=True))
