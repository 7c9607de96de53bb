"""Gives the signals that span games what they need from the database."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import starmap
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet

from accounts.models import User
from games.coach.levels import Level
from games.fairplay.models import Assessment, Case, Signal
from games.fairplay.readings import thresholds
from games.fairplay.signals import form
from games.fairplay.signals.career import career
from games.fairplay.signals.choices import Choices
from games.fairplay.signals.engine_play import FEWEST_CHOICES, GAMES_READ, engine_play
from games.fairplay.signals.foresight.reading import total_sentence
from games.fairplay.signals.form import Duel
from games.fairplay.signals.log import Log, Reading
from games.ladder.models import LadderGame
from games.results.models import HouseGame, Result

LADDER_SPAN = timedelta(days=form.LADDER_DAYS)
LADDER_GAMES = 300
FIELD_SPAN = timedelta(days=1)
FIELD_PLAYERS = 200
FIELD_REACH = 2000  # games before and after, which bounds the query on a site of any age

Kind = Signal.Kind
_DAILY = ("result__entry__challenge__date", "result__entry__challenge__suits")


class UnjudgedDailies(NamedTuple):
    """A player's settled ones that no verdict has weighed, for some kinds of signal."""

    assessments: QuerySet[Assessment]  # in order
    said: float  # the most that such a signal says of them


class FormOfDaily(NamedTuple):
    day: date
    suits: int
    evidence: float


def form_evidence(result: Result, log: Callable[[], Log]) -> float | None:
    """What a daily adds to its player's form. None if the house did not play."""
    daily = result.entry.challenge
    if not (masters := daily.deal.house_games.filter(level=Level.MASTER.value).first()):
        return None
    duel = Duel.of(daily.suits, result.outcome, masters.outcome)
    if duel.beat_master and result.game.undos_used and form.explored(log()):
        duel = duel._replace(beat_master=False)
    return form.evidence_of(duel, ladder_duels(result.player_id, daily.suits, daily.opens_at))


def form_before(player: User, case_pk: int) -> list[FormOfDaily]:
    """The dailies that Form reads for that case, in order: those since an earlier one's verdict."""
    weighed = _weighed(player.pk, Kind.FORM).filter(case__lt=case_pk)
    dailies = Assessment.objects.filter(_since(weighed), result__player=player, form__isnull=False)
    return list(starmap(FormOfDaily, dailies.order_by(*_DAILY).values_list(*_DAILY, "form")))


def ladder_duels(player: int | None, suits: int, until: datetime) -> list[Duel]:
    lately = Q(result__ended_at__lt=until, result__ended_at__gte=until - LADDER_SPAN)
    # Under a bar they are kept, so that the reviewer of its appeal can still read them.
    stands = Q(result__eligible=True) | Q(result__player__barred=True)
    games = LadderGame.objects.of(player, suits).filter(lately, stands).exclude(levels_beaten=None)
    latest = Result.objects.filter(ladder_game__in=games).select_related("game").order_by("-pk")
    mine = {result.game.deal_id: result.outcome for result in latest[:LADDER_GAMES]}
    masters = HouseGame.objects.filter(deal__in=list(mine), level=Level.MASTER.value)
    return [Duel.of(suits, mine[game.deal_id], game.outcome) for game in masters]


def read_choices(result: Result, choices: Choices) -> Reading:
    """Its figures rest on no game that stays sealed for longer than this one."""
    ended_at, suits = result.ended_at or result.game.last_action_at, result.game.deal.suits
    may_show = Q(result__game__deal__sealed=False)
    if result.game.ranked:
        may_show |= Q(result__entry__challenge__settles_at__lte=result.game.ends_at)
    # Games given up at once must not push real ones out.
    examined = Assessment.objects.filter(choices__real__gte=FEWEST_CHOICES, result__eligible=True)
    examined = examined.filter(may_show).exclude(pk=result.pk)

    own, latest = Q(result__player=result.player_id), [choices]
    if result.player_id:
        weighed = _weighed(result.player_id, Kind.ENGINE_PLAY).aggregate(last=Max("result"))
        latest += _latest_choices(examined.filter(own, pk__gt=weighed["last"] or 0), GAMES_READ - 1)

    others = examined.exclude(own).filter(
        result__id__range=(result.pk - FIELD_REACH, result.pk + FIELD_REACH),
        result__ended_at__range=(ended_at - FIELD_SPAN, ended_at + FIELD_SPAN),
        result__game__deal__suits=suits,
    )
    one_each = others.values("result__player").annotate(last=Max("pk")).values("last")
    field = _latest_choices(Assessment.objects.filter(pk__in=one_each), FIELD_PLAYERS)
    return engine_play(latest, field, thresholds())


def _latest_choices(examined: QuerySet[Assessment], games: int) -> list[Any]:
    return list(examined.order_by("-pk").values_list("choices", flat=True)[:games])


def total_foresight(result: Result) -> Reading | None:
    """Final values multiply across games, losses too. Peaks would break the guarantee."""
    if not (dailies := _unweighed(result, Kind.FORESIGHT_TOTAL, Kind.FORESIGHT)):
        return None
    total = career(dailies.assessments.values_list("foresight_final", "foresight_peak"))
    fired = total.games > 1 and total.latest >= thresholds().foresight
    sentence = total_sentence(total.latest, total.games)
    return Reading(fired and total.latest > dailies.said, total.latest, sentence)


def total_form(result: Result) -> Reading | None:
    if not (dailies := _unweighed(result, Kind.FORM)):
        return None
    read = dailies.assessments.exclude(form=None).values_list(
        "result__entry__challenge__suits", "form"
    )
    evidence = list(starmap(form.DailyEvidence, read))
    latest = form.form_of(evidence).latest
    fired = latest >= thresholds().form and latest > dailies.said
    return Reading(fired, latest, form.form_sentence(evidence))


def _unweighed(result: Result, kind: Signal.Kind, *alike: Signal.Kind) -> UnjudgedDailies | None:
    """Up to this daily. What a signal has said is not new: the evidence must pass it."""
    if not result.player_id or result.signals.filter(kind=kind).exists():
        return None
    day = result.entry.challenge.date
    theirs = Q(result__player=result.player_id, result__entry__challenge__date__lte=day)
    theirs &= _since(_weighed(result.player_id, kind, *alike))
    settled = Assessment.objects.filter(theirs, result__entry__challenge__settled_at__isnull=False)
    said = Signal.objects.filter(theirs, kind=kind).aggregate(most=Max("value", default=0))
    return UnjudgedDailies(settled.order_by(*_DAILY), said["most"])


def _since(signals: QuerySet[Signal]) -> Q:
    last = signals.aggregate(last=Max("result__entry__challenge__date"))["last"]
    return Q(result__entry__challenge__date__gt=last or date.min)


def _weighed(player: int | None, *kinds: Signal.Kind) -> QuerySet[Signal]:
    """Their signals of these kinds that have had their verdict."""
    closed = Signal.objects.filter(kind__in=kinds, case__status=Case.Status.CLOSED)
    return closed.filter(result__player=player)
