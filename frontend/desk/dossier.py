"""Everything that the case page shows, read in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from frontend.desk.copies import Pair, side_by_side
from games.challenges.boards import Board
from games.challenges.models import Entry
from games.fairplay.access import entries_of
from games.fairplay.links import Link, links_of
from games.fairplay.models import Appeal, Case, Report, Signal, Verdict

SIGNALS_READ = 300
REPORTS_SHOWN = 20
RECENT_GAMES = 30


class Reason(NamedTuple):
    """One kind of signal, in the words of the game on show if that has it."""

    signal: Signal
    other_games: int


class GameRow(NamedTuple):
    entry: Entry
    signals: list[Signal]
    reported: bool
    appealed: bool

    @property
    def is_at_issue(self) -> bool:
        return bool(self.signals) or self.reported or self.appealed


class Copy(NamedTuple):
    source: Entry
    pairs: list[Pair]


@dataclass
class Dossier:
    case: Case
    game_id: str = ""  # the game asked for

    @cached_property
    def appeals(self) -> list[Appeal]:
        return list(self.case.appeals.select_related("verdict").order_by("pk"))

    @property
    def pending_appeals(self) -> list[Appeal]:
        return [appeal for appeal in self.appeals if appeal.outcome == Appeal.Outcome.PENDING]

    @cached_property
    def reports(self) -> list[Report]:
        reports = Report.objects.filter(case__in=self._cases)
        return list(
            reports.select_related("reporter", "entry__challenge").order_by("-pk")[:REPORTS_SHOWN]
        )

    @cached_property
    def reasons(self) -> list[Reason]:
        shown = self.shown.pk if self.shown else None
        by_kind = ([s for s in self._signals if s.kind == kind] for kind in Signal.Kind)
        return [
            Reason(max(signals, key=lambda s: s.entry_id == shown), len(signals) - 1)
            for signals in by_kind
            if signals
        ]

    @cached_property
    def games(self) -> list[GameRow]:
        """Those that the case is about, then the player's latest."""
        signals = defaultdict(list)
        for signal in self._signals:
            signals[signal.entry_id].append(signal)
        reported = {report.entry_id for report in self.reports}
        disqualified = Entry.objects.filter(verdicts__in=[a.verdict for a in self.appeals])
        appealed = set(disqualified.values_list("pk", flat=True))
        latest = entries_of(self.case).order_by("-pk").values("pk")[:RECENT_GAMES]
        wanted = Q(pk__in=[*signals, *reported, *appealed]) | Q(pk__in=latest)
        entries = entries_of(self.case).filter(wanted)
        rows = [
            GameRow(entry, signals[entry.pk], entry.pk in reported, entry.pk in appealed)
            for entry in entries.select_related("challenge", "game__deal").order_by("-pk")
        ]
        return sorted(rows, key=lambda row: not row.is_at_issue)

    @property
    def accused(self) -> list[int]:
        """The games to offer for disqualification: a report counts only where no signal does."""
        eligible = [row for row in self.games if row.entry.eligible]
        flagged = [row.entry.pk for row in eligible if row.signals]
        return flagged or [row.entry.pk for row in eligible if row.reported]

    @cached_property
    def shown(self) -> Entry | None:
        """The game asked for, or else the one with the most to see."""

        def interest(row: GameRow) -> tuple[int, ...]:
            game = row.entry.game
            is_asked_for = game.public_id == self.game_id
            return is_asked_for, row.is_at_issue, not game.deal.sealed, len(row.signals)

        return max(self.games, key=interest).entry if self.games else None

    @cached_property
    def standing(self) -> tuple[int, int] | None:
        """The rank of the game on show, and the size of its board."""
        entry = self.shown
        if not (entry and entry.eligible and entry.ended_at):
            return None
        board = Board(entry.challenge)
        return board.rank_of(entry), board.count()

    @cached_property
    def copy(self) -> Copy | None:
        """Its moves are left out while they are secret."""
        for signal, _ in self.reasons:
            if signal.kind == Signal.Kind.COPIED and signal.source and signal.entry == self.shown:
                game = signal.entry.game
                pairs = [] if game.deal.sealed else side_by_side(game, signal.source.game, signal)
                return Copy(signal.source, pairs)
        return None

    @cached_property
    def links(self) -> list[Link]:
        return links_of(self.case.player) if self.case.player else []

    @cached_property
    def record(self) -> dict[str, int]:
        return entries_of(self.case).aggregate(
            games=Count("pk"), wins=Count("pk", filter=Q(won=True))
        )

    @cached_property
    def verdicts(self) -> list[Verdict]:
        found = verdicts_around(self.case).select_related("reversal", "reverses")
        return list(found.annotate(games=Count("entries")).order_by("-pk"))

    @property
    def _cases(self) -> list[int]:
        """An appeal is weighed against the evidence that led to its verdict."""
        return [self.case.pk, *(appeal.verdict.case_id for appeal in self.appeals)]

    @cached_property
    def _signals(self) -> list[Signal]:
        signals = Signal.objects.filter(case__in=self._cases).select_related(
            "entry__challenge", "entry__game__deal", "source__player", "source__game__deal"
        )
        return list(signals.order_by("-entry", "pk")[:SIGNALS_READ])


def verdicts_around(case: Case) -> QuerySet[Verdict]:
    """Those that can be read and reversed from a case's page."""
    return (case.player or case).verdicts.all()
