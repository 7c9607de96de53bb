from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models

from games.play import vault
from games.play.ids import ID_LENGTH
from games.play.models import Game
from plumbing.jobs.queues import Queue

AnyAnalysis = TypeVar("AnyAnalysis", bound="RequestedAnalysis")


class _OfGames(models.Manager[AnyAnalysis]):
    def get_queryset(self) -> models.QuerySet[AnyAnalysis]:
        return super().get_queryset().exclude(game=None).exclude(game__in=Game.objects.deleted())


class RequestedAnalysis(models.Model):
    """A look back at an ended game, which a player has asked the worker for."""

    # A deleted game's row stays for a day, to count toward its asker's allowance.
    game = models.OneToOneField(Game, models.SET_NULL, null=True)
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    guest = models.CharField(max_length=ID_LENGTH, blank=True, help_text="If a guest asked.")
    asked_at = models.DateTimeField(db_index=True)

    progress = models.FloatField(default=0)
    finished_at = models.DateTimeField(null=True)

    queue: ClassVar[Queue]
    with_orphans: ClassVar[models.Manager[Self]] = models.Manager()
    objects: ClassVar[models.Manager[Self]] = _OfGames()

    class Meta:
        abstract = True

    @property
    def status(self) -> str:
        if self.finished_at:
            return "done"
        return "running" if self.progress else "queued"


class Review(RequestedAnalysis):
    """The solver's, which sees every card."""

    verdicts = models.JSONField(default=list, help_text="Stretches of seq with one verdict.")
    last_winnable = models.PositiveIntegerField(null=True)
    line = models.TextField(blank=True, help_text="Wins from the last winnable position.")

    queue = Queue("reviews")

    def __str__(self) -> str:
        return f"Review of {self.game}"


class Coaching(RequestedAnalysis):
    """The coach's analysis of a game, from what its player saw. See `games.coach.coaching`."""

    chances = models.JSONField(default=list)
    luck = models.JSONField(default=list)
    stood = models.JSONField(default=list)
    secret_moments = models.JSONField(default=list)
    best_move = models.PositiveIntegerField(null=True, help_text="Its seq.")

    queue = Queue("coaching")

    class Meta:
        verbose_name_plural = "coached games"

    def __str__(self) -> str:
        return f"Coaching of {self.game}"

    def moments_for(self, viewer: vault.Viewer) -> list[dict[str, Any]]:
        """They hold the game's moves."""
        vault.require(self.game is not None and vault.may_watch(self.game, viewer))
        return list(self.secret_moments)


class Grade(models.Model):
    """An ended game's accuracy and luck, which nobody need ask for. See `games.coach.grading`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="grade")
    accuracy = models.PositiveSmallIntegerField(null=True)
    luck = models.PositiveSmallIntegerField(null=True)
    choices = models.PositiveSmallIntegerField()
    secret_mistakes = models.JSONField(default=list)

    queue = Queue("grades")  # by game

    def __str__(self) -> str:
        return f"Grade of {self.game}"

    def mistakes_for(self, viewer: vault.Viewer) -> list[dict[str, Any]]:
        """Each has a `seq`, a `theme` and a `better` plan."""
        vault.require(vault.may_watch(self.game, viewer))
        return list(self.secret_mistakes)
