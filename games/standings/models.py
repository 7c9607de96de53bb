"""Sums over settled dailies. `actions` write them, and can rebuild them all from the entries."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.challenges.divisions import BoardName
from games.challenges.models import Challenge, Entry

# Best first: an equal total that was reached later never displaces an earlier one.
STANDING_ORDER = ("-points", "reached_at", "player_id")

# In place of a suit count, for the standings over all three.
ALL_SUITS = 0

# Bots earn no points.
POINT_BOARDS = (BoardName.OVERALL, BoardName.PURE)


class StandingsVersion(models.Model):
    """The version of a daily's board that the standings reflect."""

    challenge = models.OneToOneField(Challenge, models.CASCADE, primary_key=True)
    version = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"Version {self.version} of {self.challenge}"


class Placing(models.Model):
    """Where an entry finished in a settled daily, and the points that it earned."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+")
    rank = models.PositiveIntegerField()
    field = models.PositiveIntegerField(help_text="How many were on the board.")
    points = models.PositiveSmallIntegerField()
    pure_points = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["challenge"], condition=Q(rank=1), name="first_places")]

    def __str__(self) -> str:
        return f"{self.rank} of {self.field}"


class Standing(models.Model):
    """One player's total in one table."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    suits = models.PositiveSmallIntegerField()
    board = models.CharField(max_length=7)
    period = models.CharField(max_length=5)
    starts = models.DateField()

    points = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    reached_at = models.DateTimeField(help_text="When the last game that counts ended.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "suits", "period", "starts", "board"], name="one_standing"
            ),
        ]
        indexes = [
            models.Index(
                fields=["suits", "board", "period", "starts", *STANDING_ORDER], name="standings"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"
