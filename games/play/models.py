"""A game is a deal plus its move log. Write to these through `actions` only."""

from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import SUIT_COUNTS, GameState, Rules, Status, snapshot
from games.engine.cards import parse_cards
from games.play.ids import ID_LENGTH, new_id


class Deal(models.Model):
    rules = models.CharField(max_length=10, choices=[(r.value, r.title()) for r in Rules])
    suits = models.PositiveSmallIntegerField(choices=[(n, str(n)) for n in SUIT_COUNTS])
    seed = models.CharField(max_length=64, blank=True, help_text="Empty if given as cards.")
    cards = models.TextField(help_text="All 104, in dealing order.")
    sealed = models.BooleanField(default=False, help_text="The seed and cards are secret.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(suits__in=SUIT_COUNTS), name="deal_suit_count"),
        ]

    def __str__(self) -> str:
        return f"{self.rules}, {self.suits} suit{'s' if self.suits > 1 else ''}"

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.seed and not self.sealed else None

    def opening(self) -> GameState:
        return GameState.start(Rules(self.rules), parse_cards(self.cards))


class GameQuerySet(models.QuerySet["Game"]):
    def of_guests(self) -> Self:
        return self.exclude(guest="")


class Game(models.Model):
    public_id = models.CharField("id", max_length=ID_LENGTH, unique=True, default=new_id)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="games", db_index=False
    )
    guest = models.CharField(
        max_length=ID_LENGTH, blank=True, help_text="The key in a guest's session."
    )

    # A cache of the move log, which can always rebuild it.
    status = models.CharField(max_length=8, choices=[(s.value, s.title()) for s in Status])
    seq = models.PositiveIntegerField("actions")
    score = models.PositiveIntegerField()
    snapshot = models.TextField()
    undos_used = models.PositiveIntegerField(default=0)
    hints_used = models.PositiveIntegerField(default=0)

    inherited = models.PositiveIntegerField(
        default=0, help_text="Actions copied from another game or a record."
    )
    started_at = models.DateTimeField()
    last_action_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField("deadline", null=True, help_text="Practice has none.")

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(status=Status.PLAYING.value, ended_at__isnull=True)
                | ~Q(status=Status.PLAYING.value) & Q(ended_at__isnull=False),
                name="game_has_end_time_once_over",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="game_history"),
            models.Index(fields=["guest"], condition=~Q(guest=""), name="game_by_guest"),
        ]

    def __str__(self) -> str:
        return self.public_id

    @property
    def state(self) -> GameState:
        """Hidden cards included: show players `engine.position` of it."""
        return snapshot.load(self.snapshot, self.seq, Status(self.status))

    @state.setter
    def state(self, state: GameState) -> None:
        self.status, self.seq, self.score = state.status.value, state.seq, state.score
        self.snapshot = snapshot.dump(state)

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def is_ranked(self) -> bool:
        return self.ends_at is not None

    @property
    def is_pure(self) -> bool:
        return not self.undos_used and not self.hints_used

    @property
    def seconds(self) -> int:
        """Whole seconds on the game's clock."""
        elapsed = (self.ended_at or timezone.now()) - self.started_at
        return max(0, int(elapsed.total_seconds()))

    def expire(self) -> None:
        """End the game as it stood at its last action. Does not save."""
        self.state = self.state.end(Status.EXPIRED)
        self.ended_at = self.last_action_at

    def keep_deadline(self, now: datetime) -> None:
        """Treat an overdue game as expired, even if settling has not yet stored that."""
        if not self.is_over and self.ends_at and now >= self.ends_at:
            self.expire()


class Move(models.Model):
    """One accepted action: a move, a deal or an undo."""

    class Input(models.TextChoices):
        DRAG = "drag"
        TAP = "tap"
        KEY = "key"

    # The unique constraint below already indexes the game.
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField(help_text="The game's seq before this action.")
    action = models.CharField(max_length=4)
    at = models.DateTimeField(help_text="By the server's clock.")
    revealed = models.BooleanField(help_text="It dealt or turned up a card.")
    think_ms = models.PositiveIntegerField(null=True, help_text="As the client claims.")
    input = models.CharField(
        max_length=8, blank=True, choices=Input, help_text="As the client claims."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_move_per_seq")]

    def __str__(self) -> str:
        # Without the action, which is secret while the deal is sealed.
        return f"Move {self.seq}"


class Hint(models.Model):
    """The hint given at one `seq`. Asking again there counts once."""

    # The unique constraint below already indexes the game.
    game = models.ForeignKey(Game, models.CASCADE, related_name="hints", db_index=False)
    seq = models.PositiveIntegerField()
    action = models.CharField(max_length=4, blank=True, help_text="Empty if there was none.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_hint_per_seq")]

    def __str__(self) -> str:
        return f"Hint {self.seq}"
