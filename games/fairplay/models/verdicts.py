"""The log of verdicts. Rows are only ever added: a reversal is a row of its own."""

import hashlib
import re
from typing import Any, NoReturn, Self

from django.conf import settings
from django.db import models
from django.utils.formats import date_format

from games.fairplay.models.cases import Case
from games.leagues.models import League
from games.play.ids import ID_LENGTH, new_id
from games.results.models import Result
from plumbing.titles import MAX_TITLE

MAX_NOTE = 2000


def is_neutral(name: str) -> bool:
    """Of the form that a renaming gives."""
    return bool(re.fullmatch("player-[0-9a-f]{8}", name))


class LogIsAppendOnly(Exception):
    pass


class VerdictQuerySet(models.QuerySet["Verdict"]):
    def with_games(self) -> Self:
        games = Result.objects.select_related("entry__challenge", "game__deal").order_by("pk")
        return self.prefetch_related(models.Prefetch("results", games))

    def standing(self) -> Self:
        return self.filter(reversal=None)

    def update(self, **kwargs: Any) -> NoReturn:
        raise LogIsAppendOnly

    def delete(self) -> NoReturn:
        raise LogIsAppendOnly


class Verdict(models.Model):
    class Kind(models.TextChoices):
        CLEAR = "clear", "Cleared"
        DISQUALIFY = "disqualify", "Games disqualified"
        BAR = "bar", "Barred from rankings"
        SUSPEND = "suspend", "Suspended"
        RENAME = "rename", "Renamed"
        BAN_NAME = "ban_name", "League name banned"
        UPHOLD = "uphold", "Appeal refused"
        REVERSE = "reverse", "Verdict reversed"

    # Those that the player is told of, and can appeal.
    SANCTIONS = (Kind.DISQUALIFY, Kind.BAR, Kind.SUSPEND, Kind.RENAME, Kind.BAN_NAME)
    BARS = (Kind.BAR, Kind.SUSPEND)

    public_id = models.CharField("id", max_length=ID_LENGTH, unique=True, default=new_id)
    case = models.ForeignKey(Case, models.PROTECT, related_name="verdicts")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="verdicts"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    note = models.TextField(help_text="For staff only.")
    results = models.ManyToManyField(Result, related_name="verdicts", help_text="Disqualified.")
    forfeits = models.BooleanField(
        default=True, help_text="Its games count as losses. Releases up to 0.2.0 left them out."
    )
    old_name = models.CharField(max_length=MAX_TITLE, blank=True, help_text="The one taken away.")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="+")
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")

    # A name and not a link, so that the log keeps it whatever becomes of the account.
    reviewer = models.CharField(max_length=40)
    own_case = models.BooleanField(
        default=False, help_text="The site's only reviewer judged their own case."
    )
    at = models.DateTimeField()

    objects = VerdictQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} on {date_format(self.at, 'j M Y, H:i')}"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise LogIsAppendOnly
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise LogIsAppendOnly

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def stand_in(self) -> str:
        """The neutral name for its league. It is this verdict's own, so a reversal knows it."""
        return f"League {hashlib.sha256(self.public_id.encode()).hexdigest()[:8]}"
