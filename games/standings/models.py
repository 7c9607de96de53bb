"""Sums over settled dailies. `actions` write them, and can rebuild them all from the entries."""

from django.conf import settings
from django.db import models

from games.challenges.divisions import BoardName
from games.challenges.models import Challenge, DeletedPlayer, Entry

# Best first. Those who are level on all three share a rank.
MERIT = ("-points", "-wins", "players_ahead")
LISTING_ORDER = (*MERIT, "reached_at", "id")

# In place of a suit count, for the standings over all three.
ALL_SUITS = 0

# Each with its field of a placing. Bots earn no points.
POINT_BOARDS = {BoardName.OVERALL: "points", BoardName.PURE: "pure_points"}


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

    def __str__(self) -> str:
        return f"{self.rank} of {self.field}"


class Standing(models.Model):
    """One player's total in one table."""

    # It has one of these two.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, db_index=False)
    deleted_player = models.ForeignKey(DeletedPlayer, models.CASCADE, null=True)
    suits = models.PositiveSmallIntegerField()
    board = models.CharField(max_length=7)
    period = models.CharField(max_length=5)
    starts = models.DateField()

    points = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    # Only where they earned points, or a game that earned none would be better lost to a verdict.
    players_ahead = models.PositiveIntegerField(
        default=0, help_text="How many placed higher, added up over its dailies."
    )
    reached_at = models.DateTimeField(help_text="When the last game that counts ended.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "suits", "period", "starts", "board"], name="one_standing"
            ),
        ]
        indexes = [
            models.Index(
                fields=["suits", "board", "period", "starts", *LISTING_ORDER], name="standings"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"
