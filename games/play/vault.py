"""The one door to seeds, cards, moves and winning lines, whose fields are all named `secret_`.

Each reader takes the viewer, and raises `Sealed` unless a rule below lets them in.
"""

import json
from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto
from itertools import pairwise
from typing import Protocol, cast

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine import Action, GameState, Position, Record, position
from games.play.errors import Sealed
from games.play.formats import Audience
from games.play.history import ReplayStep, Timed, frames_as_json, replay_steps
from games.play.models import Deal, Game, Hint, LoggedAction, StoredMove
from games.play.players import Player
from plumbing.subprocesses import in_subprocess


class Role(Enum):
    STAFF = auto()  # at the admin or the desk. They play too, so a seal holds for them
    WORKER = auto()  # sees through every seal, so no page or route may read as this


Viewer = Player | Role


class StoredLine(Protocol):
    """A row that keeps a line of actions on a deal: the solver's, or a house level's."""

    @property
    def deal(self) -> Deal: ...

    @property
    def secret_line(self) -> str: ...


def may_know(deal: Deal, viewer: Viewer) -> bool:
    """Its seed and face-down cards, and whatever is worked out from them."""
    return viewer is Role.WORKER or not deal.sealed


def may_watch(game: Game, viewer: Viewer) -> bool:
    """Its moves, and the cards that they turned up."""
    if isinstance(viewer, Role):
        return may_know(game.deal, viewer)
    has_audience = game.format.audience is not Audience.NOBODY
    return viewer.owns(game) or (has_audience and may_know(game.deal, viewer))


def require(allowed: bool) -> None:
    if not allowed:
        raise Sealed


def deal_of(deal: Deal, viewer: Viewer) -> Record:
    require(may_know(deal, viewer))
    return deal.secret_record


def line_of(row: StoredLine, viewer: Viewer) -> Record:
    return replace(deal_of(row.deal, viewer), actions=tuple(row.secret_line.split()))


def record_of(game: Game, viewer: Viewer) -> Record:
    require(may_watch(game, viewer))
    return replace(deal_of(game.deal, viewer), actions=tuple(game.secret_actions))


def replay_steps_of(game: Game, viewer: Viewer, seqs: range) -> list[ReplayStep]:
    """With their face-down cards."""
    require(may_know(game.deal, viewer))
    return in_subprocess(replay_steps, *_stretch(game, viewer, seqs)) if seqs else []


def frames_of(game: Game, viewer: Viewer, seqs: range) -> str:
    """A JSON list of them, as the game's player saw them."""
    return in_subprocess(frames_as_json, *_stretch(game, viewer, seqs)) if seqs else "[]"


def open_record_of(game: Game, viewer: Viewer) -> Record | None:
    """All that its player's browser needs to play it alone. None while the deal is sealed."""
    return None if game.deal.sealed else record_of(game, viewer)


def position_of(game: Game, viewer: Viewer) -> Position:
    require(may_watch(game, viewer))
    return position(game.secret_state_at(timezone.now()))


def position_at(game: Game, viewer: Viewer, seq: int) -> Position:
    """As its player saw it."""
    [frame] = json.loads(frames_of(game, viewer, range(seq, seq + 1)))
    return cast(Position, frame)


def legal_actions_in(game: Game, viewer: Viewer) -> list[Action]:
    """They follow from the face-up cards alone."""
    require(may_watch(game, viewer))
    return game.secret_state_at(timezone.now()).legal_actions()


def moves_of(game: Game, viewer: Viewer, seqs: range) -> list[LoggedAction]:
    require(may_watch(game, viewer))
    return game.secret_log(seqs)


def hints_of(game: Game, viewer: Viewer) -> QuerySet[Hint]:
    require(may_watch(game, viewer))
    return game.secret_hints.order_by("seq")


def think_times(game: Game) -> list[float]:
    """The seconds before each action. They name no card and no move, so they need no viewer."""
    times = [game.started_at, *(move.at for move in game.secret_log(range(game.seq)))]
    return [(after - before).total_seconds() for before, after in pairwise(times)]


# What anyone may have. These answer with nothing while the deal is sealed.


def public_seed(deal: Deal) -> str | None:
    return None if deal.sealed else deal.secret_seed or None


def public_cards(deal: Deal) -> str | None:
    return None if deal.sealed else deal.secret_cards


def public_solution(row: StoredLine) -> str | None:
    return None if row.deal.sealed else row.secret_line or None


def with_public_seed(seed: str) -> Q:
    """For searching a model that has a `deal`."""
    return Q(deal__sealed=False, deal__secret_seed=seed)


def unsealed_moves() -> QuerySet[StoredMove]:
    return StoredMove.secret_rows.filter(game__deal__sealed=False)


def _stretch(game: Game, viewer: Viewer, seqs: range) -> tuple[GameState, Timed, int]:
    """Where to replay from, the actions up to the end of `seqs`, and how many states to skip."""
    start = game.secret_state_before(seqs.start)
    log = [
        (move.action, move.at - game.started_at - (move.time_paused or timedelta()))
        for move in moves_of(game, viewer, range(start.seq, seqs.stop - 1))
    ]
    return start, log, seqs.start - start.seq
