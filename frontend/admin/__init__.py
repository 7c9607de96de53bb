from django.contrib import admin
from django.http import HttpRequest

from frontend.admin import challenges, games  # noqa: F401  # they register their models
from frontend.desk.case_admin import CaseAdmin
from frontend.desk.log_admin import VerdictAdmin
from games.api.callers import player_of
from games.fairplay.models import Case, Verdict


def _admits(request: HttpRequest) -> bool:
    """Every page of the admin asks this first, so a suspension stops every staff power."""
    player_of(request).check_not_suspended()
    return admin.AdminSite.has_permission(admin.site, request)


admin.site.has_permission = _admits  # type: ignore[method-assign]
admin.site.register(Case, CaseAdmin)
admin.site.register(Verdict, VerdictAdmin)
