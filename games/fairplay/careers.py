"""Gives the signals that span games what they need from the database."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import starmap
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet

from accounts.models import User
from games.challenges.models import Challenge, Entry
from games.coach.levels import Level
from games.fairplay.models import Assessment, Case, Signal
from games.fairplay.readings import Checks, thresholds
from games.fairplay.signals import form
from games.fairplay.signals.career import career
from games.fairplay.signals.choices import Choices
from games.fairplay.signals.engine_play import FEWEST_CHOICES, GAMES_READ, engine_play
from games.fairplay.signals.foresight.reading import total_sentence
from games.fairplay.signals.form import Duel
from games.fairplay.signals.log import Log, Reading
from games.ladder.models import Bout

LADDER_SPAN = timedelta(days=form.LADDER_DAYS)
LADDER_GAMES = 300
FIELD_SPAN = timedelta(days=1)
FIELD_PLAYERS = 200
FIELD_REACH = 2000  # games before and after, which bounds the query on a site of any age

Kind = Signal.Kind
_DAILY = ("entry__challenge__date", "entry__challenge__suits")


class Dailies(NamedTuple):
    """A player's settled ones that no verdict has weighed, for some kinds of signal."""

    assessments: QuerySet[Assessment]  # in order
    said: float  # the most that such a signal says of them


class FormOfDaily(NamedTuple):
    day: date
    suits: int
    evidence: float


def read_in_career(entry: Entry) -> Checks:
    """Those over all of a player's dailies. They are read once the game has settled."""
    day = entry.challenge.date if entry.challenge else None
    if not (entry.player and day):
        return {}
    checks: Checks = {
        Kind.FORESIGHT_TOTAL: lambda: _total_foresight(entry, day),
        Kind.FORM: lambda: _form(entry, day),
    }
    said = set(entry.signals.values_list("kind", flat=True))
    return {kind: check for kind, check in checks.items() if kind not in said}


def form_evidence(entry: Entry, daily: Challenge, log: Callable[[], Log]) -> float | None:
    """What a game adds to its player's form. None if the house did not play."""
    if not (masters := daily.house_result(Level.MASTER)):
        return None
    duel = Duel.of(daily.suits, entry.outcome, masters)
    if duel.beat_master and entry.undos_used and form.explored(log()):
        duel = duel._replace(beat_master=False)
    return form.evidence_of(duel, ladder_duels(entry.player_id, daily.suits, daily.opens_at))


def form_before(player: User, case_pk: int) -> list[FormOfDaily]:
    """The dailies that Form reads for that case, in order: those since an earlier one's verdict."""
    weighed = _weighed(player.pk, Kind.FORM).filter(case__lt=case_pk)
    dailies = Assessment.objects.filter(_since(weighed), entry__player=player, form__isnull=False)
    return list(starmap(FormOfDaily, dailies.order_by(*_DAILY).values_list(*_DAILY, "form")))


def ladder_duels(player: int | None, suits: int, until: datetime) -> list[Duel]:
    lately = Q(entry__ended_at__lt=until, entry__ended_at__gte=until - LADDER_SPAN)
    # Under a bar they are kept, so that the reviewer of its appeal can still read them.
    stands = Q(entry__eligible=True) | Q(player__barred=True)
    bouts = Bout.objects.filter(lately, stands, player=player, suits=suits, house__isnull=False)
    latest = bouts.select_related("entry").only("house", "entry").order_by("-pk")[:LADDER_GAMES]
    return [
        Duel.of(suits, bout.entry.outcome, masters)
        for bout in latest
        if (masters := bout.house_result(Level.MASTER))
    ]


def read_choices(entry: Entry, choices: Choices) -> Reading:
    """Its figures rest on no game that stays sealed for longer than this one."""
    ended_at, suits = entry.ended_at or entry.game.last_action_at, entry.game.deal.suits
    may_show = Q(entry__game__deal__sealed=False)
    if entry.challenge:
        may_show |= Q(entry__challenge__settles_at__lte=entry.challenge.settles_at)
    # Games given up at once must not push real ones out.
    examined = Assessment.objects.filter(choices__real__gte=FEWEST_CHOICES, entry__eligible=True)
    examined = examined.filter(may_show).exclude(pk=entry.pk)

    own, latest = Q(entry__player=entry.player_id), [choices]
    if entry.player_id:
        weighed = _weighed(entry.player_id, Kind.ENGINE_PLAY).aggregate(last=Max("entry"))
        latest += _latest_choices(examined.filter(own, pk__gt=weighed["last"] or 0), GAMES_READ - 1)

    others = examined.exclude(own).filter(
        entry__id__range=(entry.pk - FIELD_REACH, entry.pk + FIELD_REACH),
        entry__ended_at__range=(ended_at - FIELD_SPAN, ended_at + FIELD_SPAN),
        entry__game__deal__suits=suits,
    )
    one_each = others.values("entry__player").annotate(last=Max("pk")).values("last")
    field = _latest_choices(Assessment.objects.filter(pk__in=one_each), FIELD_PLAYERS)
    return engine_play(latest, field, thresholds())


def _latest_choices(examined: QuerySet[Assessment], games: int) -> list[Any]:
    return list(examined.order_by("-pk").values_list("choices", flat=True)[:games])


def _total_foresight(entry: Entry, day: date) -> Reading:
    """Final values multiply across games, losses too. Peaks would break the guarantee."""
    dailies = _unweighed(entry, day, Kind.FORESIGHT_TOTAL, Kind.FORESIGHT)
    total = career(dailies.assessments.values_list("foresight_final", "foresight_peak"))
    fired = total.games > 1 and total.latest >= thresholds().foresight
    sentence = total_sentence(total.latest, total.games)
    return Reading(fired and total.latest > dailies.said, total.latest, sentence)


def _form(entry: Entry, day: date) -> Reading:
    dailies = _unweighed(entry, day, Kind.FORM)
    read = dailies.assessments.exclude(form=None).values_list("entry__challenge__suits", "form")
    evidence = list(starmap(form.DailyEvidence, read))
    latest = form.form_of(evidence).latest
    fired = latest >= thresholds().form and latest > dailies.said
    return Reading(fired, latest, form.form_sentence(evidence))


def _unweighed(entry: Entry, day: date, kind: Signal.Kind, *alike: Signal.Kind) -> Dailies:
    """Up to that day. What a signal has said is not new: the evidence must pass it."""
    theirs = Q(entry__player=entry.player_id, entry__challenge__date__lte=day)
    theirs &= _since(_weighed(entry.player_id, kind, *alike))
    settled = Assessment.objects.filter(theirs, entry__challenge__settled_at__isnull=False)
    said = Signal.objects.filter(theirs, kind=kind).aggregate(most=Max("value", default=0))
    return Dailies(settled.order_by(*_DAILY), said["most"])


def _since(signals: QuerySet[Signal]) -> Q:
    last = signals.aggregate(last=Max("entry__challenge__date"))["last"]
    return Q(entry__challenge__date__gt=last or date.min)


def _weighed(player: int | None, *kinds: Signal.Kind) -> QuerySet[Signal]:
    """Their signals of these kinds that have had their verdict."""
    closed = Signal.objects.filter(kind__in=kinds, case__status=Case.Status.CLOSED)
    return closed.filter(entry__player=player)
