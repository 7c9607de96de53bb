"""What there is to decide in a case. The page offers, and a verdict obeys, the same answers."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Prefetch

from accounts.models import User
from games.fairplay.access import results_of, verdicts_around
from games.fairplay.models import Appeal, Case, Report, Verdict
from games.fairplay.models.verdicts import is_neutral
from games.fairplay.sealed_words import sealed_games, words_sealed_until
from games.leagues.actions.banning import is_banned
from games.results.models import Result

Kind = Verdict.Kind


@dataclass
class CaseState:
    """It reads each thing once, so it stays as it was when first asked."""

    case: Case
    reviewer: User

    @cached_property
    def appeals(self) -> list[Appeal]:
        games = Result.objects.select_related("entry__challenge", "game__deal").order_by("pk")
        appeals = self.case.appeals.select_related("verdict").order_by("pk")
        return list(appeals.prefetch_related(Prefetch("verdict__results", games)))

    @cached_property
    def appeal(self) -> Appeal | None:
        """The one to answer next: the oldest, but first those that can be read."""
        pending = (each for each in self.appeals if each.outcome == Appeal.Outcome.PENDING)
        return min(pending, key=lambda each: bool(self.sealed_until(each)), default=None)

    def sealed_until(self, appeal: Appeal) -> datetime | None:
        """An appeal may name the cards of any game that its writer had begun."""
        return words_sealed_until(self._sealed, appeal.at)

    @cached_property
    def disqualified(self) -> set[int]:
        """The games that a standing verdict has named already."""
        standing = Verdict.objects.standing().filter(results__in=results_of(self.case))
        return set(standing.values_list("results", flat=True))

    @cached_property
    def bannable(self) -> list[Report]:
        """The first report of each name that its league has, or could take again."""
        first: dict[object, Report] = {}
        reports = self.case.reports.exclude(league=None).select_related("league")
        for report in reports.order_by("pk"):
            league, name = report.league, report.league_name
            # A neutral name is left as it is.
            if league and name and name not in league.banned_names and not is_banned(league, name):
                first.setdefault((league.pk, name), report)
        return list(first.values())

    @property
    def has_evidence(self) -> bool:
        return any(self._evidence)

    def objection(self, kind: Verdict.Kind, report: Report | None = None) -> str | None:
        """Why that verdict cannot be given, if it cannot. A ban is of the name in `report`."""
        if not self.case.is_open:
            return "This case has already been closed."
        match kind:
            case Kind.REVERSE:
                return "Choose the verdict to reverse."
            case Kind.CLEAR if self.appeal and not self.has_evidence:
                return "Answer the appeal: grant it, or refuse it."
            case Kind.UPHOLD if not self.appeal:
                return "This case has no appeal to refuse."
            case Kind.UPHOLD if self.appeal and self.sealed_until(self.appeal):
                return "An appeal cannot be refused unread. Its words are still sealed."
            case Kind.BAN_NAME if report not in self.bannable:
                return "That name is banned already, or its league has closed."
            case Kind.BAR | Kind.SUSPEND | Kind.RENAME:
                return self._objection_for_account(kind)
        return None

    @cached_property
    def stamp(self) -> str:
        """Sent back with a verdict, to tell whether the reviewer saw the case as it now is."""
        digests = (hashlib.sha256(repr(part).encode()).hexdigest() for part in self._state.values())
        return ".".join(digest[:12] for digest in digests)

    def change_since(self, stamp: str) -> str | None:
        parts = zip(self._state, self.stamp.split("."), stamp.split("."), strict=False)
        return next((change for change, now, then in parts if now != then), None)

    def _objection_for_account(self, kind: Verdict.Kind) -> str | None:
        player = self.case.player
        if player is None:
            return "This account has been deleted. Its games can still be disqualified."
        match kind:
            case Kind.RENAME if is_neutral(player.username):
                return "This player's name is a neutral one already."
            case Kind.BAR if player.barred:
                return "This player is barred already."
            case Kind.SUSPEND if player.suspended:
                return "This player is suspended already."
            # A suspension shuts the admin, and the site's owner must always have a way in.
            case Kind.SUSPEND if player == self.reviewer:
                return "Reviewers cannot suspend themselves."
            case Kind.SUSPEND if player.is_superuser and not self.reviewer.is_superuser:
                return "It takes a superuser to suspend a superuser."
        return None

    @cached_property
    def _state(self) -> dict[str, object]:
        """All that a verdict may rest on, by the words for a change in it."""
        case = self.case
        signals, reports = self._evidence
        verdicts = list(verdicts_around(case).order_by("pk").values_list("pk", "appeal"))
        return {
            "This case has been closed": case.status,
            "There has been another verdict on this player": [verdict for verdict, _ in verdicts],
            "The player has appealed": verdicts,
            "Another appeal has come up for an answer": self.appeal and self.appeal.pk,
            "The signals have changed": signals,
            "The reports have changed": reports,
            "The player's name has changed": case.player and case.player.username,
        }

    @cached_property
    def _evidence(self) -> tuple[list[object], list[object]]:
        signals = self.case.signals.order_by("pk").values_list("result", "kind")
        return list(signals), list(self.case.reports.order_by("pk").values_list("pk"))

    @cached_property
    def _sealed(self) -> list[Result]:
        return list(sealed_games(results_of(self.case)))
