"""Challenges and their entries. Write to these through `actions` only."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from games.challenges.house import HouseResult, Outcome
from games.engine import Status
from games.play.formats import FREE_HINTS, Counts, Kind, counting_toward, kind_choices
from games.play.ids import ID_LENGTH, new_id
from games.play.models import Deal, Game
from plumbing.titles import MAX_TITLE

# Best first. The id makes the order total, so that a rank never depends on the query plan.
RANKING = ("assisted", "-runs", "hidden", "moves", "seconds", "ended_at", "id")
_LISTED = Q(eligible=True, ended_at__isnull=False)
_ON_THE_BOARD = _LISTED & Q(bot=False)


class SpareDeal(models.Model):
    """A proven deal waiting for a challenge, which deletes this row as it takes the deal."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True)
    secret_solution = models.TextField(
        db_column="solution", help_text="The shortest winning line found so far."
    )
    shortened = models.BooleanField(default=False, help_text="It has had its long search.")
    for_dailies = models.BooleanField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(secret_solution=""), name="spare_is_proven")
        ]

    def __str__(self) -> str:
        return f"Spare deal {self.pk}"


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def dailies(self) -> Self:
        return self.filter(kind=Kind.DAILY)

    def due(self) -> Self:
        """Past their time to settle."""
        return self.filter(settled_at=None, settles_at__lte=timezone.now())


class Housed(models.Model):
    """A row that keeps the house's games on its deal."""

    house = models.JSONField(null=True, help_text="Each level's result. Null until it has played.")
    secret_house_lines = models.JSONField(
        db_column="house_lines", null=True, help_text="Each level's actions."
    )

    class Meta:
        abstract = True

    @property
    def house_results(self) -> list[HouseResult]:
        """Weakest level first, and none until the house has played."""
        return self.house or []

    def house_result(self, level: str) -> HouseResult | None:
        return next((result for result in self.house_results if result["level"] == level), None)


class Challenge(Housed):
    """One sealed deal that each account may play once: a daily, or else a friend challenge."""

    public_id = models.CharField("id", max_length=ID_LENGTH, unique=True, default=new_id)
    kind = models.CharField(max_length=10, choices=kind_choices, help_text="That of its games.")
    deal = models.OneToOneField(Deal, models.PROTECT)
    date = models.DateField(null=True, help_text="The day of a daily.")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=MAX_TITLE, blank=True, help_text="Given by its host.")
    withdrawn = models.BooleanField(default=False, help_text="Its host has closed it early.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # A copy of the deal's, because a unique constraint cannot span two tables.
    suits = models.PositiveSmallIntegerField()
    secret_solution = models.TextField(
        db_column="solution", blank=True, help_text="A winning line. As secret as the seed."
    )
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(help_text="No game starts after this.")
    settles_at = models.DateTimeField(help_text="No move is made after this.")
    settled_at = models.DateTimeField(null=True)
    free_hints = models.PositiveSmallIntegerField(
        null=True,
        default=FREE_HINTS,
        help_text="More make a game assisted. Null if there was no such rule.",
    )
    version = models.PositiveBigIntegerField(default=0, help_text="Grows when a board changes.")

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["date", "suits"], name="one_daily_per_suit_count"),
            models.CheckConstraint(
                condition=Q(opens_at__lt=F("closes_at"), closes_at__lte=F("settles_at")),
                name="challenge_times_in_order",
            ),
            models.CheckConstraint(
                condition=Q(kind="daily") ^ Q(date=None), name="only_dailies_have_dates"
            ),
        ]
        indexes = [
            models.Index(fields=["settles_at"], condition=Q(settled_at=None), name="unsettled"),
            models.Index(fields=["id"], condition=Q(house__isnull=True), name="unhoused"),
        ]

    def __str__(self) -> str:
        return f"{self.date or self.public_id}: {self.deal}"

    @property
    def is_daily(self) -> bool:
        return self.kind == Kind.DAILY

    @property
    def par(self) -> int | None:
        return len(self.secret_solution.split()) or None

    @property
    def is_open(self) -> bool:
        """Whether a game may start now."""
        is_shut = self.is_settled or self.withdrawn
        return not is_shut and self.opens_at <= timezone.now() < self.closes_at

    @property
    def is_settled(self) -> bool:
        return self.settled_at is not None


class EntryQuerySet(models.QuerySet["Entry"]):
    def listed(self) -> Self:
        """Ended and eligible, a bot's or not."""
        return self.filter(_LISTED)

    def on_board(self) -> Self:
        """Bots have one of their own."""
        return self.filter(_ON_THE_BOARD)

    def counting_toward(self, what: Counts) -> Self:
        """Ended or not."""
        return self.filter(eligible=True, challenge__kind__in=counting_toward(what))


class Entry(models.Model):
    """An account's game in a challenge or on the ladder, and its result once it has ended."""

    # Null on the ladder. The unique constraint below already indexes it.
    challenge = models.ForeignKey(
        Challenge, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    # Null once the account is deleted.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="entries"
    )
    game = models.OneToOneField(Game, models.PROTECT)
    eligible = models.BooleanField(
        db_column="ranked", default=True, help_text="Off keeps it from the boards."
    )
    bot = models.BooleanField(default=False, help_text="Its player has said that it is a program.")

    # Copied from the game as it ends, so that one index orders a board.
    ended_at = models.DateTimeField(null=True)
    won = models.BooleanField(default=False)
    runs = models.PositiveSmallIntegerField(default=0)
    hidden = models.PositiveSmallIntegerField("face-down cards", default=0)
    score = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    seconds = models.PositiveIntegerField(default=0)
    pure = models.BooleanField(default=False, help_text="No undo and no hint.")
    hints = models.PositiveIntegerField(default=0)
    undos_used = models.PositiveIntegerField(default=0)
    assisted = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_entry_per_player"),
        ]
        indexes = [
            models.Index(fields=["challenge", *RANKING], condition=_ON_THE_BOARD, name="board"),
            models.Index(
                fields=["challenge", *RANKING],
                condition=_ON_THE_BOARD & Q(pure=True),
                name="pure_board",
            ),
            models.Index(fields=["challenge", *RANKING], condition=Q(bot=True), name="bots_board"),
            models.Index(fields=["challenge"], condition=Q(ended_at=None), name="unfinished"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.challenge or 'the ladder'}"

    @property
    def outcome(self) -> Outcome:
        return {"won": self.won, "runs": self.runs, "hidden": self.hidden, "moves": self.moves}

    def take_result(self, game: Game) -> None:
        """Of a game that has ended. Does not save."""
        table = game.secret_state.table
        free_hints = self.challenge.free_hints if self.challenge else None
        self.ended_at, self.seconds = game.stopped_at, game.seconds
        self.won, self.score, self.moves = game.status is Status.WON, game.score, game.seq
        self.runs, self.hidden = len(table.runs), table.face_down
        self.pure, self.hints, self.undos_used = game.is_pure, game.hints_used, game.undos_used
        self.assisted = free_hints is not None and self.hints > free_hints


class Band(models.Model):
    """How many results on each board are level at a coarse look. See `bands`."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="bands", db_index=False)
    assisted = models.BooleanField(default=False)
    runs = models.PositiveSmallIntegerField()
    hidden = models.PositiveSmallIntegerField()
    moves = models.PositiveIntegerField(help_text="0 unless the band is of wins.")
    overall = models.PositiveIntegerField(default=0)
    pure = models.PositiveIntegerField(default=0)
    bots = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "assisted", "runs", "hidden", "moves"],
                name="one_count_per_band",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.runs} runs, {self.hidden} face down"
