from typing import ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.play.ids import ID_LENGTH
from games.play.models import Game

Look = TypeVar("Look", bound="LookBack")


class _OfGames(models.Manager[Look]):
    def get_queryset(self) -> models.QuerySet[Look]:
        return super().get_queryset().exclude(game=None).exclude(game__in=Game.objects.deleted())


class LookBack(models.Model):
    """At an ended game, by the worker. Until `finished_at`, the row is also its job."""

    # A deleted game's row stays for a day, to count toward its asker's allowance.
    game = models.OneToOneField(Game, models.SET_NULL, null=True)
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    guest = models.CharField(max_length=ID_LENGTH, blank=True, help_text="If a guest asked.")
    asked_at = models.DateTimeField(db_index=True)

    claimed_until = models.DateTimeField(help_text="Any worker may take it after this.")
    progress = models.FloatField(default=0)
    finished_at = models.DateTimeField(null=True)

    with_orphans: ClassVar[models.Manager[Self]] = models.Manager()
    objects: ClassVar[models.Manager[Self]] = _OfGames()

    class Meta:
        abstract = True

    @property
    def status(self) -> str:
        if self.finished_at:
            return "done"
        return "running" if self.claimed_until > self.asked_at else "queued"


class Review(LookBack):
    """The solver's, which sees every card."""

    verdicts = models.JSONField(default=list, help_text="Stretches of seq with one verdict.")
    last_winnable = models.PositiveIntegerField(null=True)
    line = models.TextField(blank=True, help_text="Wins from the last winnable position.")

    class Meta:
        indexes = [
            models.Index(fields=["claimed_until"], condition=Q(finished_at=None), name="to_review"),
        ]

    def __str__(self) -> str:
        return f"Review of {self.game}"


class Coaching(LookBack):
    """The coach's, which sees what the player saw. Its fields are those of the coach's report."""

    chances = models.JSONField(default=list)
    luck = models.JSONField(default=list)
    stood = models.JSONField(default=list)
    moments = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "coached games"
        indexes = [
            models.Index(fields=["claimed_until"], condition=Q(finished_at=None), name="to_coach"),
        ]

    def __str__(self) -> str:
        return f"Coaching of {self.game}"
