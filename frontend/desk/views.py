"""The case page, and the ways from one case to another."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from frontend.desk.access import readable_case, readable_cases, reviewer_of
from frontend.desk.case_page import CasePage
from frontend.desk.effect_words import describe
from frontend.desk.game_data import FRAMES_PER_PAGE
from frontend.desk.verdict_form import ON_GAMES, VerdictForm, choices_in, history_in
from games.api.errors import status_of
from games.challenges.boards import DELETED_PLAYER
from games.fairplay.access import is_only_reviewer, open_cases, queue_for
from games.fairplay.actions import judging, reviewers
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Case, Verdict
from games.fairplay.models.verdicts import MAX_NOTE
from plumbing.lanes import LaneName, in_lane

QUEUE = "admin:fairplay_case_changelist"
CASE = "admin:fairplay_case_change"


class PlayerNameForm(forms.Form):
    name = forms.CharField()


@require_http_methods(["GET", "HEAD", "POST"])
def case_page(request: HttpRequest, case_id: int) -> HttpResponse:
    case = readable_case(request, case_id)
    if request.method != "POST":
        return _draw(request, case)
    form, passed = VerdictForm(request.POST), _queue_up_to(request, case)
    try:
        verdict = form.give(case, reviewer_of(request))
    except CannotJudge as error:
        # Read afresh: the refusal may be that someone else has just claimed or closed it.
        return _draw(request, readable_case(request, case_id), form, error)
    return _move_on(request, case, verdict, passed)


@in_lane(LaneName.HEAVY)
@require_POST
def effects(request: HttpRequest, case_id: int) -> HttpResponse:
    """What the verdict in the form would do. It changes nothing."""
    found = VerdictForm(request.POST).effects(readable_case(request, case_id))
    return JsonResponse({"lines": describe(found) if found else []})


@require_POST
def take_next(request: HttpRequest) -> HttpResponse:
    return _take_first(request, passed=[])


@require_POST
def skip(request: HttpRequest, case_id: int) -> HttpResponse:
    case = readable_case(request, case_id)
    reviewers.release(case, reviewer_of(request))
    return _take_first(request, _queue_up_to(request, case))


@require_POST
def claim(request: HttpRequest, case_id: int) -> HttpResponse:
    if not reviewers.claim(readable_case(request, case_id), reviewer_of(request)):
        messages.error(request, "Another reviewer has claimed this case.")
    return redirect(CASE, case_id)


@require_POST
def release(request: HttpRequest, case_id: int) -> HttpResponse:
    reviewers.release(readable_case(request, case_id), reviewer_of(request))
    return redirect(QUEUE)


@require_POST
def open_case(request: HttpRequest) -> HttpResponse:
    reviewer, form = reviewer_of(request), PlayerNameForm(request.POST)
    player = User.objects.known_as(form.cleaned_data["name"]).first() if form.is_valid() else None
    if player is None:
        messages.error(request, "No player has that name.")
    elif player == reviewer and not is_only_reviewer(reviewer):
        messages.error(request, "Another reviewer must open a case on you.")
    else:
        case = judging.open_case(player)
        reviewers.claim(case, reviewer)
        return redirect(CASE, case.pk)
    return redirect(QUEUE)


def _draw(
    request: HttpRequest,
    case: Case,
    form: VerdictForm | None = None,
    refusal: CannotJudge | None = None,
) -> HttpResponse:
    details = CasePage(
        case, reviewer_of(request), request.GET.get("game", ""), "all" in request.GET
    )
    context = {
        # First, so that nothing which the page misses can be counted as seen.
        "stamp": details.stamp,
        "case": case,
        "details": details,
        "choices": choices_in(details),
        "history": history_in(details),
        "draft": form.cleaned_data if form else {"results": details.accused},
        "refusal": refusal,
        "max_note": MAX_NOTE,
        "page_size": FRAMES_PER_PAGE,
    }
    status = status_of(refusal) if refusal else 200
    return render(request, "frontend/desk/case.html", context, status=status)


def _move_on(request: HttpRequest, case: Case, verdict: Verdict, passed: list[int]) -> HttpResponse:
    """To the next case, unless something about this player is still open."""
    theirs = readable_cases(request) & open_cases()
    rest = theirs.filter(player=case.player).first() if case.player else None
    is_granted = verdict.reverses and hasattr(verdict.reverses, "appeal")
    is_on_games = (verdict.reverses or verdict).kind in ON_GAMES
    # The link is the way back from a slip of the finger.
    done = format_html(
        '<bdi>{}</bdi>: <a href="{}">{}</a>.{}{}',
        case.player or DELETED_PLAYER,
        reverse(CASE, args=[verdict.case_id]),
        "appeal granted" if is_granted else verdict.get_kind_display().lower(),
        " The rankings follow within a minute." if is_on_games else "",
        " This is still open." if rest else "",
    )
    messages.success(request, done)
    if rest:
        reviewers.claim(rest, reviewer_of(request))
        return redirect(CASE, rest.pk)
    return _take_first(request, passed) if case.is_open else redirect(CASE, case.pk)


def _queue_up_to(request: HttpRequest, case: Case) -> list[int]:
    """The desk moves on down the queue, so that a skipped case does not keep coming back."""
    queue = list(queue_for(reviewer_of(request)).values_list("pk", flat=True))
    return queue[: queue.index(case.pk) + 1] if case.pk in queue else []


def _take_first(request: HttpRequest, passed: list[int]) -> HttpResponse:
    reviewer = reviewer_of(request)
    for case in queue_for(reviewer).exclude(pk__in=passed):
        if reviewers.claim(case, reviewer):
            return redirect(CASE, case.pk)
    return redirect(QUEUE)
