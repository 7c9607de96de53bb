"""What is kept about every ranked or ladder game, suspicious or not."""

from typing import Self

from django.db import models
from django.db.models import Q

from games.challenges.models import Entry


class AssessmentQuerySet(models.QuerySet["Assessment"]):
    def to_examine(self) -> Self:
        """A game that is off its board waits until it returns."""
        return self.filter(choices__isnull=True, entry__eligible=True)


class Assessment(models.Model):
    """What the signals made of an ended game. Until it is final, the row is also their job."""

    class Stage(models.IntegerChoices):
        WAITING = 0
        ENDED = 1, "Assessed when it ended"
        FINAL = 2, "Assessed against the whole field"

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.WAITING)
    foresight_peak = models.FloatField(default=0)
    foresight_final = models.FloatField(default=0)
    form = models.FloatField(null=True, help_text="What a settled daily adds to its player's form.")
    choices = models.JSONField(
        null=True, help_text="Null until the engines have been asked. Empty if they will not be."
    )
    summary = models.JSONField(null=True, help_text="What the signals that compare games need.")
    redo_at = models.DateTimeField(
        null=True, help_text="Set while it is incomplete: a signal failed, or it was off its board."
    )

    objects = AssessmentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["stage"], condition=~Q(stage=2), name="to_assess"),
            models.Index(fields=["redo_at"], condition=Q(redo_at__isnull=False), name="to_redo"),
            models.Index(fields=["entry"], condition=Q(choices__isnull=True), name="to_examine"),
        ]

    def __str__(self) -> str:
        return f"Assessment {self.pk}"


class Trace(models.Model):
    """A keyed hash of a device or a network that opened a ranked game.

    It hangs on the entry and not on the account, so it outlives the account's deletion.
    """

    class Kind(models.TextChoices):
        DEVICE = "device"
        NETWORK = "network"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="traces", db_index=False)
    kind = models.CharField(max_length=7, choices=Kind)
    digest = models.CharField(max_length=32, db_index=True)
    at = models.DateTimeField(db_index=True)
    left_barred = models.BooleanField(
        default=False, help_text="Its account was deleted while barred or suspended."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "digest"], name="one_trace")]

    def __str__(self) -> str:
        return f"{self.kind} of entry {self.entry_id}"
