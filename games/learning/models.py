"""Puzzles, and what each player has learnt. Write to these through `actions` only."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.learning.puzzles.goals import Goal
from games.learning.puzzles.rating import NEW_PLAYER, Rating
from games.play import vault
from games.play.ids import ID_LENGTH, new_id
from games.play.models import Game
from games.play.players import Player
from plumbing.jobs.queues import Queue


class Rated(models.Model):
    rating = models.IntegerField(default=NEW_PLAYER.value)
    deviation = models.FloatField(default=NEW_PLAYER.deviation)

    class Meta:
        abstract = True

    @property
    def glicko(self) -> Rating:
        return Rating(self.rating, self.deviation)


class Puzzle(Rated):
    """It comes from a deal that nobody plays, and holds none of its hidden cards."""

    public_id = models.CharField("id", max_length=ID_LENGTH, unique=True, default=new_id)
    suits = models.PositiveSmallIntegerField()
    goal = models.CharField(max_length=8, choices=[(goal.value, goal.value) for goal in Goal])
    position = models.JSONField()
    solution = models.TextField(help_text="One of the shortest.")
    tags = models.JSONField()
    daily_on = models.DateField(null=True, unique=True, help_text="When it was the day's puzzle.")

    class Meta:
        # The worker asks every second which kinds there are.
        indexes = [models.Index(fields=["suits", "goal"], name="puzzle_kinds")]

    def __str__(self) -> str:
        return f"Puzzle {self.public_id}"

    @property
    def moves(self) -> int:
        return len(self.solution.split())


class LearnerQuerySet(models.QuerySet["Learner"]):
    def of(self, player: Player) -> Self:
        return self.filter(player=player.user, guest="" if player.user else player.guest)


class Learner(Rated):
    """An account's or a guest's lessons and puzzle rating. Nobody else is shown it."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    guest = models.CharField(max_length=ID_LENGTH, blank=True)
    lessons = models.JSONField(default=list, help_text="The ids of those that are done.")
    seen_at = models.DateTimeField()

    objects = LearnerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["guest"], condition=~Q(guest=""), name="one_learner"),
            models.CheckConstraint(
                condition=Q(player=None) ^ Q(guest=""), name="learner_has_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"Learner {self.pk}"


class Attempt(models.Model):
    """A player's first at a puzzle. Later ones are not stored."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="attempts", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    actions = models.TextField(blank=True)
    solved = models.BooleanField()
    change = models.IntegerField(help_text="Of the player's rating.")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "puzzle"], name="one_attempt")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"


class Exercise(models.Model):
    """A mistake in a game, for its player to try again."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="exercises", db_index=False)
    seq = models.PositiveIntegerField()
    theme = models.CharField(max_length=20)
    secret_answers = models.JSONField(help_text="The actions that are right. The coach's is first.")
    due_at = models.DateTimeField(null=True, help_text="Null once it has been got right.")
    misses = models.PositiveSmallIntegerField(default=0)

    queue = Queue("exercises")  # by game

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_exercise")]

    def __str__(self) -> str:
        return f"Exercise {self.pk}"

    def answers_for(self, viewer: vault.Viewer) -> list[str]:
        vault.require(vault.may_watch(self.game, viewer))
        return list(self.secret_answers)
