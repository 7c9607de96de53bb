"""Write to these through `actions` only."""

from django.conf import settings
from django.db import models

from games.play.models import Deal, Game
from games.results.outcomes import HouseResult, Outcome, merit


class OutcomeFields(models.Model):
    won = models.BooleanField(default=False)
    runs = models.PositiveSmallIntegerField(default=0)
    hidden = models.PositiveSmallIntegerField("face-down cards", default=0)
    moves = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def outcome(self) -> Outcome:
        return {"won": self.won, "runs": self.runs, "hidden": self.hidden, "moves": self.moves}


class Result(OutcomeFields):
    """An account's game that counts against others. The outcome is filled in as the game ends.

    Fair play hangs on it. A board's `Entry` and a `LadderGame` each point to one.
    """

    game = models.OneToOneField(Game, models.PROTECT)
    # Null once the account is deleted.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="results"
    )
    eligible = models.BooleanField(default=True, help_text="No verdict keeps it from counting.")
    forfeited = models.BooleanField(
        db_default=False, default=False, help_text="It is disqualified, and counts as a loss."
    )
    bot = models.BooleanField(default=False, help_text="Its player has said that it is a program.")
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Result {self.pk}"


class HouseGame(OutcomeFields):
    """The game of one computer level on a deal. All four levels are stored together."""

    # The unique constraint below already indexes the deal.
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="house_games", db_index=False)
    level = models.CharField(max_length=10)
    secret_line = models.TextField(help_text="Its moves would show where the hidden cards lie.")

    class Meta:
        ordering = ["pk"]  # weakest first
        constraints = [models.UniqueConstraint(fields=["deal", "level"], name="one_house_game")]

    def __str__(self) -> str:
        return f"{self.level} on deal {self.deal_id}"


def house_results(deal: Deal) -> list[HouseResult]:
    """Weakest level first, and none until the house has played."""
    return [
        {"level": game.level, "merit": merit(game.outcome), **game.outcome}
        for game in deal.house_games.all()
    ]
