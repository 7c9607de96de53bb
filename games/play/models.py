"""A game is a deal plus its move log. `actions` write these, and `vault` reads their secrets."""

from datetime import datetime, timedelta
from typing import NamedTuple, Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from games.engine import SUIT_COUNTS, GameState, Record, Rules, Status, commitment, snapshot
from games.engine.cards import parse_cards
from games.play.formats import FORMATS, Counts, Format, Kind, counting_toward, kind_choices
from games.play.ids import ID_LENGTH, new_id

# A game that is left this long counts as lost, or never giving up would keep a win rate at 100%.
LEFT_AFTER = timedelta(days=1)


class Deal(models.Model):
    rules = models.CharField(max_length=10, choices=[(r.value, r.title()) for r in Rules])
    suits = models.PositiveSmallIntegerField(choices=[(n, str(n)) for n in SUIT_COUNTS])
    secret_seed = models.CharField(max_length=64, blank=True, help_text="Empty if given as cards.")
    secret_cards = models.TextField(help_text="All 104, in dealing order.")
    sealed = models.BooleanField(default=False, help_text="The seed and cards are secret.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(suits__in=SUIT_COUNTS), name="deal_suit_count"),
        ]

    def __str__(self) -> str:
        return f"{self.rules}, {self.suits} suit{'s' if self.suits > 1 else ''}"

    @property
    def commitment(self) -> str:
        return commitment(self.secret_seed)

    @property
    def secret_record(self) -> Record:
        cards = parse_cards(self.secret_cards)
        return Record(Rules(self.rules), self.suits, self.secret_seed or None, cards, actions=())


class LoggedAction(NamedTuple):
    """One action of a game's log, whether it was played there or inherited."""

    seq: int
    action: str
    at: datetime
    time_paused: timedelta | None = None
    think_ms: int | None = None
    input: str = ""


class GameQuerySet(models.QuerySet["Game"]):
    def of_guests(self) -> Self:
        return self.exclude(guest="")

    def unranked(self) -> Self:
        return self.exclude(kind__in=counting_toward(Counts.BOARD))

    def being_erased(self) -> Self:
        return self.filter(seqs_to_erase__isnull=False)

    def deleted(self) -> Self:
        """Gone for everyone but the worker, and their logs may be cut short."""
        return self.being_erased().unranked()

    def kept(self) -> Self:
        return self.filter(Q(seqs_to_erase=None) | Q(kind__in=counting_toward(Counts.BOARD)))

    def resumable(self) -> Self:
        """Unfinished, with no deadline, and played in: not only dealt or watched."""
        return self.filter(ends_at=None, ended_at=None, seq__gt=F("inherited"))

    def worth_listing(self) -> Self:
        """All but the games that were dealt and left, with no deadline to end them."""
        return self.exclude(seq=0, ended_at=None, ends_at=None)


class Game(models.Model):
    public_id = models.CharField("id", max_length=ID_LENGTH, unique=True, default=new_id)
    kind = models.CharField(max_length=10, choices=kind_choices)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="games", db_index=False
    )
    guest = models.CharField(
        max_length=ID_LENGTH, blank=True, help_text="The key in a guest's session."
    )

    # A cache of the move log, which can always rebuild it.
    stored_status = models.CharField(
        "status", max_length=8, choices=[(s.value, s.title()) for s in Status]
    )
    seq = models.PositiveIntegerField("actions")
    score = models.PositiveIntegerField()
    secret_snapshot = models.TextField()
    undos_used = models.PositiveIntegerField(default=0)
    hints_used = models.PositiveIntegerField(default=0)

    inherited = models.PositiveIntegerField(
        default=0, help_text="Actions copied from another game or a record."
    )
    offline = models.BooleanField(
        db_default=False, default=False, help_text="Some actions came late, so it has no true time."
    )
    started_at = models.DateTimeField()
    last_action_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField("deadline", null=True, help_text="Practice has none.")
    paused_at = models.DateTimeField(null=True, help_text="Null while its clock runs.")
    time_paused = models.DurationField(default=timedelta, help_text="In pauses that have ended.")
    clock_seq = models.PositiveIntegerField(
        default=0, help_text="The number of the latest pause or resume."
    )
    seqs_to_erase = models.PositiveIntegerField(
        null=True,
        help_text="Set as it or its account is deleted: the seqs below this await the worker.",
    )

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(stored_status=Status.PLAYING.value, ended_at__isnull=True)
                | ~Q(stored_status=Status.PLAYING.value) & Q(ended_at__isnull=False),
                name="game_has_end_time_once_over",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="game_history"),
            models.Index(fields=["guest"], condition=~Q(guest=""), name="game_by_guest"),
            models.Index(fields=["id"], condition=Q(seqs_to_erase__isnull=False), name="to_erase"),
        ]

    def __str__(self) -> str:
        return self.public_id

    @property
    def format(self) -> Format:
        return FORMATS[Kind(self.kind)]

    @property
    def ranked(self) -> bool:
        """It is an entry in a challenge."""
        return Counts.BOARD in self.format.counts_toward

    @property
    def rated(self) -> bool:
        """It is on the ladder."""
        return Counts.RATING in self.format.counts_toward

    @property
    def has_result(self) -> bool:
        return self.ranked or self.rated

    @property
    def is_deleted(self) -> bool:
        return self.seqs_to_erase is not None and not self.ranked

    @property
    def status(self) -> Status:
        return self.status_at(timezone.now())

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def is_pure(self) -> bool:
        """A record does not say which of its actions were hinted."""
        return not (self.undos_used or self.hints_used or self.inherited)

    @property
    def is_played_in(self) -> bool:
        return self.seq > self.inherited

    @property
    def stopped_at(self) -> datetime | None:
        """When its clock stopped, which for an overdue game was at its last action."""
        return self.ended_at or (self.last_action_at if self.is_over else None)

    @property
    def seconds(self) -> int:
        """Whole seconds on the game's clock."""
        elapsed = (self.stopped_at or self.paused_at or timezone.now()) - self.started_at
        return max(0, int((elapsed - self.time_paused).total_seconds()))

    @property
    def is_timed(self) -> bool:
        """Whether the server's clock saw all of its actions."""
        return not (self.inherited or self.offline)

    @property
    def runs(self) -> int:
        return len(self.secret_state.table.runs)

    @property
    def hidden(self) -> int:
        """How many cards lie face down in the columns."""
        return self.secret_state.table.face_down

    @property
    def secret_state(self) -> GameState:
        return snapshot.load(self.secret_snapshot, self.seq, Status(self.stored_status))

    @property
    def secret_inherited(self) -> list[str]:
        return self.secret_inheritance.actions.split() if self.inherited else []

    @property
    def secret_actions(self) -> list[str]:
        played = self.secret_moves.order_by("seq").values_list("action", flat=True)
        return [*self.secret_inherited, *played]

    def secret_log(self, seqs: range) -> list[LoggedAction]:
        actions = self.secret_inherited if seqs.start < self.inherited else []
        inherited = enumerate(actions[seqs.start : seqs.stop], seqs.start)
        played = self.secret_moves.filter(seq__gte=seqs.start, seq__lt=seqs.stop).order_by("seq")
        return [
            *(LoggedAction(seq, action, self.started_at) for seq, action in inherited),
            *map(LoggedAction._make, played.values_list(*LoggedAction._fields)),
        ]

    def secret_state_before(self, seq: int) -> GameState:
        """The latest bookmark before `seq`, or else the opening."""
        if mark := self.secret_bookmarks.filter(seq__lt=seq).order_by("seq").last():
            return snapshot.load(mark.snapshot, mark.seq, Status.PLAYING)
        return self.deal.secret_record.start()

    def status_at(self, now: datetime) -> Status:
        """A game past its deadline has expired, even before settling stores that."""
        is_overdue = self.ended_at is None and self.ends_at is not None and now >= self.ends_at
        return Status.EXPIRED if is_overdue else Status(self.stored_status)

    def secret_state_at(self, now: datetime) -> GameState:
        state, status = self.secret_state, self.status_at(now)
        return state if status is state.status else state.end(status)

    def run_clock(self, now: datetime) -> None:
        """Ends any pause. Does not save."""
        if self.paused_at:
            self.time_paused += max(now - self.paused_at, timedelta())
            self.paused_at = None

    def note_activity(self, now: datetime) -> None:
        """Does not save."""
        self.last_action_at = now
        if idle_limit := self.format.idle_limit:
            self.ends_at = now + idle_limit

    def keep(self, state: GameState) -> None:
        """Does not save."""
        self.stored_status, self.seq, self.score = state.status.value, state.seq, state.score
        self.secret_snapshot = snapshot.dump(state)


class DeletedGame(models.Model):
    """The few figures that stay of a deleted game, so that deleting it changes no statistics."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="deleted_games"
    )
    guest = models.CharField(max_length=ID_LENGTH, blank=True, db_index=True)
    kind = models.CharField(max_length=10, choices=kind_choices)
    rules = models.CharField(max_length=10)
    suits = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    score = models.PositiveIntegerField()
    duration = models.DurationField(null=True, help_text="Null if it was played offline.")
    counts_from = models.DateTimeField(help_text="When it ended, or would have counted as left.")

    def __str__(self) -> str:
        return f"Deleted game {self.pk}"


class StoredMove(models.Model):
    """One accepted action: a move, a deal or an undo."""

    class Input(models.TextChoices):
        DRAG = "drag"
        TAP = "tap"
        KEY = "key"

    # The unique constraint below already indexes the game.
    game = models.ForeignKey(Game, models.CASCADE, related_name="secret_moves", db_index=False)
    seq = models.PositiveIntegerField(help_text="The game's seq before this action.")
    action = models.CharField(max_length=4)
    at = models.DateTimeField(help_text="By the server's clock.")
    time_paused = models.DurationField(null=True, help_text="The game's by then. Null if none.")
    revealed = models.BooleanField(help_text="It dealt or turned up a card.")
    think_ms = models.PositiveIntegerField(null=True, help_text="As the client claims.")
    input = models.CharField(
        max_length=8, blank=True, choices=Input, help_text="As the client claims."
    )

    secret_rows = models.Manager()

    class Meta:
        verbose_name = "move"
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_move_per_seq")]

    def __str__(self) -> str:
        # Without the action, which is secret while the deal is sealed.
        return f"Move {self.seq}"


class InheritedActions(models.Model):
    """The actions that a copy began with. They have no rows among its moves."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, related_name="secret_inheritance"
    )
    actions = models.TextField()

    secret_rows = models.Manager()

    def __str__(self) -> str:
        return f"Inheritance {self.pk}"


class Bookmark(models.Model):
    """A position that a replay can start from. A game reads the same without any."""

    # The unique constraint below already indexes the game.
    game = models.ForeignKey(Game, models.CASCADE, related_name="secret_bookmarks", db_index=False)
    seq = models.PositiveIntegerField()
    snapshot = models.TextField()

    secret_rows = models.Manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_bookmark_per_seq")]

    def __str__(self) -> str:
        return f"Bookmark {self.seq}"


class Hint(models.Model):
    """The hint given at one `seq`. Asking again there counts once."""

    # The unique constraint below already indexes the game.
    game = models.ForeignKey(Game, models.CASCADE, related_name="secret_hints", db_index=False)
    seq = models.PositiveIntegerField()
    action = models.CharField(max_length=4, blank=True, help_text="Empty if there was none.")

    secret_rows = models.Manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_hint_per_seq")]

    def __str__(self) -> str:
        return f"Hint {self.seq}"
