"""Gives each signal what it needs from the database. Those that span games are in `careers`."""

from django.conf import settings
from django.db.models import Q

from games.engine import parse_action
from games.fairplay.models import Assessment
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.summary import Summaries
from games.fairplay.signals.thresholds import Thresholds
from games.play import vault
from games.play.models import Game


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
    assessed = Assessment.objects.filter(which, result__entry__challenge=challenge_pk)
    rows = list(assessed.values_list("pk", "summary", "result__game__started_at", "result__bot"))
    return Summaries(
        games={key: summary for key, summary, *_ in rows if summary},
        started={key: started.timestamp() for key, _, started, _ in rows},
        bots={key for key, *_, is_bot in rows if is_bot},
    )
