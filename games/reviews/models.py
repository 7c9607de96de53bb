from django.conf import settings
from django.db import models
from django.db.models import Q

from games.play.ids import ID_LENGTH
from games.play.models import Game


class _OfGames(models.Manager["Review"]):
    def get_queryset(self) -> models.QuerySet["Review"]:
        return super().get_queryset().exclude(game=None).exclude(game__in=Game.objects.deleted())


class Review(models.Model):
    """The solver's look back at an ended game. Until `finished_at`, the row is also its job."""

    # A deleted game's review stays for a day, to count toward its asker's allowance.
    game = models.OneToOneField(Game, models.SET_NULL, null=True)
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    guest = models.CharField(max_length=ID_LENGTH, blank=True, help_text="If a guest asked.")
    asked_at = models.DateTimeField(db_index=True)

    claimed_until = models.DateTimeField(help_text="Any worker may take it after this.")
    progress = models.FloatField(default=0)
    finished_at = models.DateTimeField(null=True)

    verdicts = models.JSONField(default=list, help_text="Stretches of seq with one verdict.")
    last_winnable = models.PositiveIntegerField(null=True)
    line = models.TextField(blank=True, help_text="Wins from the last winnable position.")

    with_orphans = models.Manager()
    objects = _OfGames()

    class Meta:
        indexes = [
            models.Index(fields=["claimed_until"], condition=Q(finished_at=None), name="to_review"),
        ]

    def __str__(self) -> str:
        return f"Review of {self.game}"

    @property
    def status(self) -> str:
        if self.finished_at:
            return "done"
        return "running" if self.claimed_until > self.asked_at else "queued"
