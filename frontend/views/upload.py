"""The page that opens a record. Its script sends the file to the API's `records/` route."""

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.views import guards
from frontend.views.viewed_challenges import variant_name
from games.api.base import PublicView
from games.api.records import file_in
from games.play.files import RecordSummary, outlines
from plumbing.lanes import LaneName, in_lane
from plumbing.subprocesses import in_subprocess


@guards.page
def upload(request: HttpRequest) -> HttpResponse:
    context = {"max_bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}
    return render(request, "frontend/upload/page.html", context)


class ContentsView(PublicView):
    """Names each record in the posted file, for the page to offer a choice. Stores nothing."""

    schema = None

    @in_lane(LaneName.HEAVY)
    def post(self, request: Request) -> Response:
        return Response([_name(record) for record in in_subprocess(outlines, file_in(request))])


def _name(record: RecordSummary | None) -> str:
    if record is None:
        return _("Cannot be read")
    if record.seed:
        text = ngettext(
            "%(kind)s, %(count)s move, seed %(seed)s",
            "%(kind)s, %(count)s moves, seed %(seed)s",
            record.actions,
        )
    else:
        text = ngettext("%(kind)s, %(count)s move", "%(kind)s, %(count)s moves", record.actions)
    kind = variant_name(record.rules, record.suits)
    return text % {"kind": kind, "count": intcomma(record.actions), "seed": record.seed}
