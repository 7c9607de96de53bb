"""The only ways from a request to a case or its games."""

from typing import cast

from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet, When
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from games.fairplay.access import JUDGE, cases_for, in_hand, results_of
from games.fairplay.models import Case
from games.play.models import Game


def is_reviewer(request: HttpRequest) -> bool:
    user = request.user
    return user.is_authenticated and user.is_staff and not user.suspended and user.has_perm(JUDGE)


def reviewer_of(request: HttpRequest) -> User:
    if not is_reviewer(request):
        raise PermissionDenied
    return cast(User, request.user)


def readable_cases(request: HttpRequest) -> QuerySet[Case]:
    """Each has a `holder`: the name of whoever has it in hand, or None."""
    holder = When(in_hand(), status=Case.Status.OPEN, then="claimed_by__username")
    cases = cases_for(reviewer_of(request)).select_related("player")
    return cases.annotate(holder=models.Case(holder))


def readable_case(request: HttpRequest, case_id: int) -> Case:
    return get_object_or_404(readable_cases(request), pk=case_id)


def readable_game(request: HttpRequest, case_id: int, game_id: str) -> Game:
    """Its deal may still be sealed."""
    results = results_of(readable_case(request, case_id)).select_related("game__deal")
    return get_object_or_404(results, game__public_id=game_id).game
