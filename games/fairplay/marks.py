"""How the verdicts that stand make each game count."""

from typing import NamedTuple

from django.db.models import Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet
from django.db.models.fields import BooleanField

from games.fairplay.models import Verdict
from games.results.models import Result


class Marks(NamedTuple):
    """As a result has them."""

    eligible: bool
    forfeited: bool


COUNTED, FORFEITED, LEFT_OUT = Marks(True, False), Marks(False, True), Marks(False, False)


def marks_due(
    results: QuerySet[Result], without: Verdict | None = None
) -> QuerySet[Result, tuple[int, bool, bool]]:
    """The key and the marks of each that is wrongly marked, or would be without that verdict."""
    standing = Verdict.objects.standing().exclude(pk__in=[without.pk] if without else [])
    # A bar names its games only once their account has been deleted.
    naming = standing.filter(results=OuterRef("pk"))
    is_barred = Q(player__barred=True, player__isnull=False)
    if without:
        is_barred = Q(Exists(standing.filter(kind__in=Verdict.BARS, player=OuterRef("player"))))
    left_out = is_barred | Q(Exists(naming.exclude(kind=Verdict.Kind.DISQUALIFY, forfeits=True)))
    left_out |= Q(ladder_game__annulled=True, ladder_game__isnull=False)
    marked = results.annotate(
        due_eligible=ExpressionWrapper(~left_out & ~Q(Exists(naming)), BooleanField()),
        due_forfeited=ExpressionWrapper(~left_out & Q(Exists(naming)), BooleanField()),
    )
    wrong = marked.exclude(eligible=F("due_eligible"), forfeited=F("due_forfeited"))
    return wrong.values_list("pk", "due_eligible", "due_forfeited")
