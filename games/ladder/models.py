"""Ladder games and the ratings that they add up to. Write to these through `actions` only."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.models import User
from games.ladder.scale import is_provisional
from games.play.models import Deal
from games.results.models import Result

# Best first. Of two equal ratings, the better tested.
LADDER_ORDER = ("-value", "-games", "player_id")


class LadderGameQuerySet(models.QuerySet["LadderGame"]):
    def of(self, player: User | int | None, suits: int | None = None) -> Self:
        theirs = self.filter(result__player=player)
        return theirs.filter(result__game__deal__suits=suits) if suits else theirs

    def unfinished(self) -> Self:
        # The house has played none of them, and saying so lets the database use that index.
        return self.filter(levels_beaten=None, result__ended_at=None)

    def awaiting_house(self) -> Self:
        return self.filter(levels_beaten=None, result__ended_at__isnull=False)

    def rated(self) -> Self:
        return self.filter(rating__isnull=False)


class LadderGame(models.Model):
    """What a result on the ladder did to its player's rating."""

    result = models.OneToOneField(
        Result, models.CASCADE, primary_key=True, related_name="ladder_game"
    )
    annulled = models.BooleanField(
        default=False, help_text="A restore cut it short, so it never counts."
    )
    levels_beaten = models.FloatField(null=True, help_text="Null until the house has played.")

    # All null unless it counts toward the rating.
    number = models.PositiveIntegerField(null=True, help_text="Among those that count, from 1.")
    rating = models.IntegerField(null=True, help_text="After it.")
    change = models.IntegerField(null=True)

    objects = LadderGameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["result"], condition=Q(levels_beaten=None), name="before_house")
        ]

    def __str__(self) -> str:
        return f"Ladder game {self.pk}"

    @property
    def deal(self) -> Deal:
        return self.result.game.deal


class Rating(models.Model):
    """A copy of what a player's latest rated game in one suit count says, to be ranked by."""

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
