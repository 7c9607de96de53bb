"""Everything that the case page shows, read in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q

from frontend.desk.advice import ADVICE
from frontend.desk.copies import MovePair, side_by_side
from frontend.desk.player_form import FormChart, form_chart
from games.challenges.boards import Board
from games.challenges.models import Entry
from games.fairplay.access import open_cases, results_of, verdicts_around
from games.fairplay.case_state import CaseState
from games.fairplay.jobs import ENGINE_PLAY
from games.fairplay.links import LinkedAccount, links_of
from games.fairplay.models import Appeal, Case, Report, Signal, Verdict
from games.fairplay.sealed_words import reports_sealed_until
from games.results.models import Result, house_results
from games.results.outcomes import HouseResult
from plumbing.jobs.queues import failed_jobs

RECENT_GAMES = 30
# Each of these signals replaces the one before it.
_ADDED_UP = (Signal.Kind.FORM, Signal.Kind.FORESIGHT_TOTAL)


class AppealRow(NamedTuple):
    appeal: Appeal
    sealed_until: datetime | None


class SignalGroup(NamedTuple):
    """One kind of signal, in the words of the game on show, or of the whole career."""

    signal: Signal
    games: int  # that signals of this kind count

    @property
    def advice(self) -> str:
        return ADVICE[self.signal.kind]


class ReportRow(NamedTuple):
    report: Report
    sealed_until: datetime | None


class CaseEvidence(NamedTuple):
    reasons: list[SignalGroup]
    reports: list[ReportRow]


class GameRow(NamedTuple):
    result: Result
    signals: list[str]  # the name of each kind that counts it
    reports: list[Report]  # of cheating
    appealed: bool

    @property
    def is_at_issue(self) -> bool:
        return bool(self.signals or self.reports) or self.appealed


class CopiedGame(NamedTuple):
    source: Result
    pairs: list[MovePair]


@dataclass
class CasePage(CaseState):
    game_id: str = ""  # the game asked for
    lists_all: bool = False  # of the player's games

    @property
    def appeal_rows(self) -> list[AppealRow]:
        """The one to answer comes first."""
        appeals = sorted(self.appeals, key=lambda appeal: appeal != self.appeal)
        return [AppealRow(appeal, self.sealed_until(appeal)) for appeal in appeals]

    @cached_property
    def grounds(self) -> CaseEvidence:
        return self._grounds_in([self.case.pk])

    @cached_property
    def earlier_grounds(self) -> CaseEvidence:
        return self._grounds_in(self._earlier_cases)

    @cached_property
    def games(self) -> list[GameRow]:
        """Those that the case is about, then the player's latest."""
        kinds, reports = defaultdict(set), defaultdict(list)
        for signal, result_pk in self._counted:
            kinds[result_pk].add(signal.kind)
        for report in self._reports:
            if report.reason == Report.Reason.CHEATING:
                reports[report.result_id].append(report)
        appealed = {result.pk for verdict in self._appealed for result in verdict.results.all()}
        results = results_of(self.case)
        if not self.lists_all:
            latest = results.order_by("-pk").values("pk")[:RECENT_GAMES]
            wanted = Q(pk__in=[*kinds, *reports, *appealed]) | Q(game__public_id=self.game_id)
            results = results.filter(wanted | Q(pk__in=latest))
        unread = failed_jobs().filter(queue=ENGINE_PLAY.name, key=OuterRef("pk"))
        results = results.annotate(incomplete=Q(assessment__incomplete=True) | Q(Exists(unread)))
        rows = [
            GameRow(
                result,
                [kind.label for kind in Signal.Kind if kind in kinds[result.pk]],
                reports[result.pk],
                result.pk in appealed,
            )
            for result in results.select_related("entry__challenge", "game__deal").order_by("-pk")
        ]
        return sorted(rows, key=lambda row: not row.is_at_issue)

    @cached_property
    def accused(self) -> set[int]:
        """The games to offer for disqualification: a report counts only where no signal does."""
        cases = [self.case.pk] if self.appeals else self._cases
        flagged = {pk for signal, pk in self._counted if signal.case_id in cases}
        reports = (r for r in self._reports if r.reason == Report.Reason.CHEATING)
        reported = {r.result_id for r in reports if r.result_id and r.case_id in cases}
        return (flagged - self.disqualified) or (reported - self.disqualified)

    @cached_property
    def shown(self) -> Result | None:
        """The game asked for, or else one under appeal, or else the one with the most to see."""

        def interest(row: GameRow) -> tuple[int, ...]:
            game = row.result.game
            is_asked_for, is_open = game.public_id == self.game_id, not game.deal.sealed
            return is_asked_for, row.appealed, row.is_at_issue, is_open, len(row.signals)

        return max(self.games, key=interest).result if self.games else None

    @cached_property
    def standing(self) -> tuple[int, int] | None:
        """The rank of the game on show, and the size of its board."""
        listed = Entry.objects.listed().select_related("challenge")
        if not (entry := listed.filter(result=self.shown).first()):
            return None
        board = Board(entry.challenge, entry.board)
        return board.rank_of(entry), board.count()

    @cached_property
    def house(self) -> list[HouseResult]:
        """On the cards of the game on show."""
        return house_results(self.shown.game.deal) if self.shown else []

    @cached_property
    def copy(self) -> CopiedGame | None:
        """Its moves are left out while they are secret."""
        for signal in self._signals:
            if signal.kind == Signal.Kind.COPIED and signal.source and signal.result == self.shown:
                game = signal.result.game
                pairs = [] if game.deal.sealed else side_by_side(game, signal.source.game, signal)
                return CopiedGame(signal.source, pairs)
        return None

    @cached_property
    def form(self) -> FormChart | None:
        return form_chart(self.case.player, min(self._cases)) if self.case.player else None

    @cached_property
    def links(self) -> list[LinkedAccount]:
        return links_of(self.case.player) if self.case.player else []

    @cached_property
    def record(self) -> dict[str, int]:
        return results_of(self.case).aggregate(
            games=Count("pk"), wins=Count("pk", filter=Q(won=True))
        )

    @cached_property
    def verdicts(self) -> list[Verdict]:
        found = verdicts_around(self.case).select_related("reversal", "reverses")
        return list(found.with_games().order_by("-pk"))

    @cached_property
    def open_instead(self) -> Case | None:
        """The player's open case, if this is not it."""
        if self.case.is_open or not self.case.player:
            return None
        return open_cases().filter(player=self.case.player).first()

    def _grounds_in(self, cases: list[int]) -> CaseEvidence:
        shown = self.shown.pk if self.shown else None
        found = [signal for signal in self._signals if signal.case_id in cases]
        reasons = [
            SignalGroup(
                max(signals, key=lambda s: s.value if kind in _ADDED_UP else s.result_id == shown),
                len({pk for s, pk in self._counted if s.kind == kind and s.case_id in cases}),
            )
            for kind in Signal.Kind
            if (signals := [signal for signal in found if signal.kind == kind])
        ]
        reports = [report for report in self._reports if report.case_id in cases]
        return CaseEvidence(reasons, list(map(ReportRow, reports, reports_sealed_until(reports))))

    @property
    def _appealed(self) -> list[Verdict]:
        """The verdict whose appeal is up for an answer, or those that a closed case answered."""
        appeals = filter(None, [self.appeal]) if self.case.is_open else self.appeals
        return [appeal.verdict for appeal in appeals]

    @property
    def _earlier_cases(self) -> list[int]:
        """What led to an appealed verdict. Or to a reversed one, if this case may replace it."""
        if self.appeals or self.has_evidence or not self.case.is_open:
            return [verdict.case_id for verdict in self._appealed]
        return [v.case_id for v in self.verdicts if v.kind in Verdict.SANCTIONS and v.is_reversed]

    @property
    def _cases(self) -> list[int]:
        return [self.case.pk, *self._earlier_cases]

    @cached_property
    def _reports(self) -> list[Report]:
        reports = Report.objects.filter(case__in=self._cases)
        reports = reports.select_related(
            "reporter", "league", "result__entry__challenge", "result__game__deal"
        )
        return list(reports.order_by("-pk"))

    @cached_property
    def _signals(self) -> list[Signal]:
        signals = Signal.objects.filter(case__in=self._cases).select_related(
            "result__entry__challenge", "result__game__deal", "source__player", "source__game__deal"
        )
        return list(signals.order_by("-result", "pk"))

    @cached_property
    def _counted(self) -> list[tuple[Signal, int]]:
        """Each signal with each result that it counts."""
        signals = {signal.pk: signal for signal in self._signals}
        earlier = Signal.counted.through.objects.filter(signal__in=signals)
        pairs = [(signals[signal], pk) for signal, pk in earlier.values_list("signal", "result")]
        return [(signal, signal.result_id) for signal in self._signals] + pairs
