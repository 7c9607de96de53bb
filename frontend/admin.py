from django.contrib import admin
from django.http import HttpRequest

from frontend.desk.case_admin import CaseAdmin
from frontend.desk.log_admin import VerdictAdmin
from games.fairplay.models import Case, Verdict
from games.play.players import Player


def _admits(request: HttpRequest) -> bool:
    """Every page of the admin asks this first, so a suspension stops every staff power."""
    Player.of(request).check_not_suspended()
    return admin.AdminSite.has_permission(admin.site, request)


admin.site.has_permission = _admits  # type: ignore[method-assign]
admin.site.register(Case, CaseAdmin)
admin.site.register(Verdict, VerdictAdmin)
