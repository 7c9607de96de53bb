"""What is kept about every ranked or ladder game, suspicious or not."""

from django.db import models
from django.db.models import Q

from games.play import vault
from games.results.models import Result


class Assessment(models.Model):
    """What the signals made of an ended game."""

    class Stage(models.IntegerChoices):
        WAITING = 0
        ENDED = 1, "Assessed when it ended"
        FINAL = 2, "Assessed against the whole field"

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.WAITING)
    foresight_peak = models.FloatField(default=0)
    foresight_final = models.FloatField(default=0)
    luck = models.FloatField(null=True, help_text="What Form found in a settled daily, as log10.")
    deal_luck = models.FloatField(null=True, help_text="The computer players', on the same deal.")
    choices = models.JSONField(null=True, help_text="What Engine play found, if it has read it.")
    secret_advice = models.JSONField(
        null=True, help_text="By seq: the nearest engine's move, where the player made another."
    )
    summary = models.JSONField(null=True, help_text="What the signals that compare games need.")
    incomplete = models.BooleanField(
        default=False, help_text="A signal failed, or it was off its board. It will be read again."
    )

    class Meta:
        indexes = [models.Index(fields=["stage"], condition=~Q(stage=2), name="to_assess")]

    def __str__(self) -> str:
        return f"Assessment {self.pk}"

    def advice_for(self, viewer: vault.Viewer) -> dict[int, str]:
        vault.require(vault.may_know(self.result.game.deal, viewer))
        return {int(seq): action for seq, action in (self.secret_advice or {}).items()}


class Trace(models.Model):
    """A keyed hash of a device or a network that opened a ranked game.

    It hangs on the result and not on the account, so it outlives the account's deletion.
    """

    class Kind(models.TextChoices):
        DEVICE = "device"
        NETWORK = "network"

    result = models.ForeignKey(Result, models.CASCADE, related_name="traces", db_index=False)
    kind = models.CharField(max_length=7, choices=Kind)
    digest = models.CharField(max_length=32, db_index=True)
    at = models.DateTimeField(db_index=True)
    left_barred = models.BooleanField(
        default=False, help_text="Its account was deleted while barred or suspended."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "digest"], name="one_trace")]

    def __str__(self) -> str:
        return f"{self.kind} of result {self.result_id}"
