"""A case, and the three things that can open one."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.challenges.boards import DELETED_PLAYER
from games.leagues.models import League
from games.results.models import Result
from plumbing.bidi import isolate
from plumbing.titles import MAX_TITLE

MAX_COMMENT = 500
MAX_APPEAL = 2000


class Case(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        LAPSED = "lapsed"

    # Null once the account is deleted: its games are still on the boards, and can be judged.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="cases"
    )
    status = models.CharField(max_length=6, choices=Status, default=Status.OPEN)
    opened_at = models.DateTimeField()
    evidence_at = models.DateTimeField(help_text="When it last gained something.")

    # Derived from its evidence by `cases.prioritise`, so that the queue is one indexed read.
    strong = models.BooleanField(default=False)
    waiting = models.BooleanField(
        default=False, help_text="In the default queue: strong, or needing an answer."
    )
    strength = models.PositiveSmallIntegerField(default=0)
    best_rank = models.PositiveIntegerField("rank at stake", null=True)
    headline = models.CharField(max_length=200, blank=True)

    claimed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    claimed_at = models.DateTimeField(null=True)

    class Meta:
        permissions = [("judge_case", "Can give and reverse verdicts")]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(status="open"), name="one_open_case_per_player"
            ),
        ]
        indexes = [models.Index(fields=["status", "waiting", "-strength"], name="case_queue")]

    def __str__(self) -> str:
        return f"Case {self.pk}: {isolate(str(self.player or DELETED_PLAYER))}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Signal(models.Model):
    """A reading that passed its threshold. Its sentence follows from the cards and moves."""

    class Kind(models.TextChoices):
        FORESIGHT = "foresight"
        FORESIGHT_TOTAL = "foresight_total", "Foresight over many games"
        FORM = "form"
        TOO_GOOD = "too_good", "Too good"
        ENGINE_PLAY = "engine_play", "Engine play"
        PACE = "pace"
        COPIED = "copied", "Copied line"
        LINKED = "linked", "Linked account"
        RETURNED = "returned", "Return after a bar"

    case = models.ForeignKey(Case, models.CASCADE, related_name="signals")
    result = models.ForeignKey(Result, models.CASCADE, related_name="signals", db_index=False)
    kind = models.CharField(max_length=15, choices=Kind)
    value = models.FloatField()
    sentence = models.TextField()
    source = models.ForeignKey(
        Result, models.CASCADE, null=True, related_name="+", help_text="The other game involved."
    )
    counted = models.ManyToManyField(
        Result,
        related_name="+",
        help_text="Earlier games that it rests on, unless another of its case and kind has them.",
    )
    detail = models.JSONField(default=dict)
    thresholds = models.TextField(help_text="The version of the thresholds that it passed.")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "kind"], name="one_signal")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def words(self) -> str:
        """What a reviewer may read. While the deal is sealed, that is only which signal fired."""
        return _GIST[self.kind] if self.result.game.deal.sealed else self.sentence

    @property
    def own_thresholds(self) -> str:
        """Those that the site's operator had changed."""
        return self.thresholds.partition(", ")[2]


_GIST: dict[str, str] = {
    Signal.Kind.FORESIGHT: "Hidden cards kept turning up where they suited the player.",
    Signal.Kind.FORESIGHT_TOTAL: "Over many dailies, hidden cards suited the player.",
    Signal.Kind.FORM: "Over weeks, the cards were kinder to the player than chance allows.",
    Signal.Kind.ENGINE_PLAY: "The moves were too often those of one of the site's programs.",
    Signal.Kind.TOO_GOOD: "The win is far shorter than a person's, with few undos.",
    Signal.Kind.PACE: "The moves came too fast or too evenly for a person.",
    Signal.Kind.COPIED: "For a long stretch, this game follows another that got there first.",
    Signal.Kind.LINKED: "An account that shares a device with this one opened the deal earlier.",
    Signal.Kind.RETURNED: "This device was used by an account that was deleted while barred.",
}


class Report(models.Model):
    """One player's word against a game, its player's name or a league's. It is never a signal."""

    class Reason(models.TextChoices):
        CHEATING = "cheating"
        USERNAME = "username", "Offensive username"
        LEAGUE_NAME = "league_name", "Offensive league name"

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    result = models.ForeignKey(Result, models.CASCADE, null=True, related_name="reports")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="+")
    league_name = models.CharField(max_length=MAX_TITLE, blank=True, help_text="As reported.")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=11, choices=Reason)
    comment = models.CharField(max_length=MAX_COMMENT, blank=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.get_reason_display()


class Appeal(models.Model):
    class Outcome(models.TextChoices):
        PENDING = "pending"
        UPHELD = "upheld", "Decision upheld"
        REVERSED = "reversed", "Decision reversed"

    case = models.ForeignKey(Case, models.CASCADE, related_name="appeals")
    verdict = models.OneToOneField("Verdict", models.PROTECT)
    text = models.CharField(max_length=MAX_APPEAL, blank=True)
    outcome = models.CharField(max_length=8, choices=Outcome, default=Outcome.PENDING)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Appeal against {self.verdict}"
