"""On an https site, the admin is closed to staff who have no second factor."""

from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from plumbing.http import View


def require_staff_second_factor(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if (
            settings.SPIDER_PUBLIC_URL.startswith("https:")
            and request.path_info.startswith("/admin/")
            and request.user.is_staff
            and not is_mfa_enabled(request.user)
        ):
            messages.warning(request, _("To use the admin, first set up a code from your phone."))
            return redirect("mfa_index")
        return get_response(request)

    return middleware
