"""Ladder games and the ratings that they add up to. Write to these through `actions` only."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.challenges.models import Entry, Housed
from games.ladder.scale import is_provisional
from games.play.models import Deal

# Best first. Of two equal ratings, the better tested.
LADDER_ORDER = ("-value", "-games", "player_id")


class BoutQuerySet(models.QuerySet["Bout"]):
    def unhoused(self) -> Self:
        return self.filter(house__isnull=True)

    def unfinished(self) -> Self:
        # None of them has a house, and saying so lets the database use that index.
        return self.unhoused().filter(entry__ended_at=None)

    def to_rate(self) -> Self:
        return self.unhoused().filter(entry__ended_at__isnull=False)

    def rated(self) -> Self:
        return self.filter(rating__isnull=False)


class Bout(Housed):
    """A ladder game, and the house's games on its cards.

    The house plays once the game has ended, so nothing here can leak. Until then the row is a job.
    """

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    # Copies of the entry's and the deal's, so that one index holds a rating's games in order.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="bouts", db_index=False
    )
    suits = models.PositiveSmallIntegerField()

    annulled = models.BooleanField(
        default=False, help_text="A restore cut it short, so it never counts."
    )

    # All null unless it counts toward the rating.
    number = models.PositiveIntegerField(null=True, help_text="Among those that count, from 1.")
    rating = models.IntegerField(null=True, help_text="After it.")
    change = models.IntegerField(null=True)

    objects = BoutQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["player", "suits", "entry"], name="bouts_in_order"),
            models.Index(fields=["player"], condition=Q(house__isnull=True), name="unhoused_bouts"),
        ]

    def __str__(self) -> str:
        return f"Bout {self.pk}"

    @property
    def deal(self) -> Deal:
        return self.entry.game.deal


class Rating(models.Model):
    """A copy of what a player's latest rated bout in one suit count says, to be ranked by."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    suits = models.PositiveSmallIntegerField()
    value = models.IntegerField()
    games = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "suits"], name="one_rating")]
        indexes = [models.Index(fields=["suits", *LADDER_ORDER], name="ladder")]

    def __str__(self) -> str:
        return f"{self.player}: {self.value}"

    @property
    def provisional(self) -> bool:
        return is_provisional(self.games)
