"""Gives each signal what it needs from the database. Those that span games are in `careers`."""

from collections.abc import Iterator, Mapping
from typing import cast

from django.conf import settings
from django.db.models import Q

from games.engine import parse_action
from games.fairplay.models import Assessment
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.summaries import Summaries
from games.fairplay.signals.summary import Summary
from games.fairplay.signals.thresholds import Thresholds
from games.play import vault
from games.play.models import Game

_SUMMARIES_HELD = 100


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
    """Not yet indexed."""
    assessed = Assessment.objects.filter(
        which, result__entry__challenge=challenge_pk, summary__isnull=False
    )
    in_order = assessed.order_by("result__game__started_at", "pk")
    rows = list(in_order.values_list("pk", "result__game__started_at", "result__bot"))
    return Summaries(
        games=_StoredSummaries([key for key, *_ in rows]),
        started={key: started.timestamp() for key, started, _ in rows},
        bots={key for key, _, is_bot in rows if is_bot},
    )


class _StoredSummaries(Mapping[int, Summary]):
    """Read a few at a time, since a large field would not fit in memory."""

    def __init__(self, keys: list[int]) -> None:
        self._keys, self._held = keys, dict[int, Summary]()

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[int]:
        for start in range(0, len(self._keys), _SUMMARIES_HELD):
            batch = self._keys[start : start + _SUMMARIES_HELD]
            if not self._held.keys() >= set(batch):
                self._held = self._read(batch)
            yield from batch

    def __getitem__(self, key: int) -> Summary:
        if key not in self._held:
            self._held = (self._held if len(self._held) < _SUMMARIES_HELD else {}) | self._read(
                [key]
            )
        return self._held[key]

    def _read(self, keys: list[int]) -> dict[int, Summary]:
        stored = Assessment.objects.filter(pk__in=keys, summary__isnull=False)
        return {key: cast(Summary, summary) for key, summary in stored.values_list("pk", "summary")}
