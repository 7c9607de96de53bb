"""Gives each signal what it needs from the database. Those that span games are in `careers`."""

from collections.abc import Callable

from django.conf import settings
from django.db.models import Q

from games.challenges.models import Challenge, Entry
from games.engine import parse_action
from games.fairplay import links
from games.fairplay.models import Assessment, Signal
from games.fairplay.signals.copied import copied_line
from games.fairplay.signals.foresight import Evidence, foresight
from games.fairplay.signals.log import Log, Reading, Turn
from games.fairplay.signals.pace import pace
from games.fairplay.signals.summary import Summaries
from games.fairplay.signals.thresholds import Thresholds
from games.fairplay.signals.too_good import too_good
from games.play import vault
from games.play.models import Game

Kind = Signal.Kind
Readings = dict[Signal.Kind, Reading]
# Not yet run, so that each can fail by itself.
Checks = dict[Signal.Kind, Callable[[], Reading]]


def thresholds() -> Thresholds:
    configured: Thresholds = settings.SPIDER_FAIR_PLAY
    return configured


def log_of(game: Game, viewer: vault.Viewer) -> Log:
    hints = dict(vault.hints_of(game, viewer).values_list("seq", "action"))
    turns = tuple(
        Turn(
            parse_action(move.action),
            (move.at - game.started_at).total_seconds(),
            hinted=hints.get(move.seq) == move.action,
            think_ms=move.think_ms,
        )
        for move in vault.moves_of(game, viewer, range(game.seq))
    )
    return Log(vault.deal_of(game.deal, viewer).start(), turns)


def summaries_of(challenge_pk: int, which: Q) -> Summaries:
    assessed = Assessment.objects.filter(which, entry__challenge=challenge_pk)
    rows = list(assessed.values_list("pk", "summary", "entry__game__started_at", "entry__bot"))
    return Summaries(
        games={key: summary for key, summary, *_ in rows if summary},
        started={key: started.timestamp() for key, _, started, _ in rows},
        bots={key for key, *_, is_bot in rows if is_bot},
    )


def read_alone(log: Callable[[], Log]) -> Checks:
    """The signals that need no other game. They are read once, as the game ends."""
    return {Kind.PACE: lambda: pace(log(), thresholds())}


def read_on_shared_deal(evidence: Callable[[], Evidence]) -> Checks:
    """The same, but not for the ladder, where nobody can have seen the cards."""
    return {Kind.FORESIGHT: lambda: foresight(evidence(), thresholds())}


def read_in_field(entry: Entry, challenge: Challenge, field: Callable[[], Summaries]) -> Checks:
    """Those that compare games. They are read as the game ends, and again once it has settled."""
    checks: Checks = {
        Kind.COPIED: lambda: copied_line(entry.pk, field(), thresholds()),
        Kind.TOO_GOOD: lambda: too_good(entry.pk, field(), challenge.par, thresholds()),
        Kind.LINKED: lambda: links.linked_account(entry),
    }
    # Said once: the same device in a later game is not new evidence.
    earlier = Signal.objects.filter(kind=Kind.RETURNED, entry__player=entry.player_id)
    if entry.player_id and not earlier.exists():
        checks[Kind.RETURNED] = lambda: links.return_after_bar(entry)
    return checks
