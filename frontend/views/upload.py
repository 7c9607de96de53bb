"""The page that opens a record. Its script sends the file to the API's `records/` route."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.views import guards
from frontend.views.viewed_challenges import DIFFICULTIES
from games.api.base import PublicView
from games.api.records import file_in
from games.play.files import RecordSummary, outlines
from plumbing.lanes import LaneName, in_lane
from plumbing.subprocesses import in_subprocess


@guards.page
def upload(request: HttpRequest) -> HttpResponse:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    context = {"max_bytes": limit, "max_kib": limit // 1024}
    return render(request, "frontend/upload/page.html", context)


class ContentsView(PublicView):
    """Names each record in the posted file, for the page to offer a choice. Stores nothing."""

    schema = None

    @in_lane(LaneName.HEAVY)
    def post(self, request: Request) -> Response:
        return Response([_name(record) for record in in_subprocess(outlines, file_in(request))])


def _name(record: RecordSummary | None) -> str:
    if record is None:
        return "Cannot be read"
    count = record.actions
    deal = f"seed {record.seed}" if record.seed else "listed cards"
    kind = f"{DIFFICULTIES[record.suits].title}, {record.rules.title()}"
    return f"{kind}, {count:,} move{pluralize(count)}, {deal}"
