"""Deals against their seeds, and games and their entries against their logs."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Model

from games.challenges.divisions import Division
from games.engine import Command, GameState, SpiderError, Status, parse_action, shuffle, snapshot
from games.engine.cards import format_cards
from games.play.models import Deal, Game
from games.profiles.actions import DELETIONS
from games.results.models import Result
from games.results.outcomes import outcome_of

# What the engine raises when given damaged rows, as well as its refusals.
UNPLAYABLE = (SpiderError, ValueError, LookupError)


class _Replay(NamedTuple):
    state: GameState
    undos: int
    last_action_at: datetime
    time_paused: timedelta


class _BrokenLog(Exception):
    pass


def check_deals() -> Iterator[str]:
    deals = Deal.objects.exclude(secret_seed="").values_list(
        "pk", "secret_seed", "suits", "secret_cards"
    )
    for pk, seed, suits, cards in deals.iterator():
        if cards != format_cards(shuffle(seed, suits)):
            yield f"Deal {pk}: its cards are not those of its seed"


def check_games() -> Iterator[str]:
    for game in Game.objects.kept().select_related("deal", "result__entry__challenge").iterator():
        try:
            replay = _replay(game)
        except _BrokenLog as error:
            yield f"Game {game.pk}: {error}"
            continue
        hints = game.secret_hints.count()
        yield from _compare(game, _game_fields(game, replay, hints))
        if not _clock_agrees(game, replay):
            yield f"Game {game.pk}: its pauses differ from the replay"
        if hasattr(game, "result"):
            yield from _check_result(game.result, replay, hints)
        elif game.has_result:
            yield f"Game {game.pk}: it is ranked but has no result"


def _replay(game: Game) -> _Replay:
    try:
        state = game.deal.secret_record.start()
    except UNPLAYABLE:
        raise _BrokenLog("its deal cannot be laid out") from None
    undos, last_action_at, time_paused = 0, game.started_at, timedelta()
    bookmarks = dict(game.secret_bookmarks.values_list("seq", "snapshot"))
    for seq, action, revealed, at, paused in _log(game):
        if seq != state.seq:
            raise _BrokenLog(f"move {state.seq} is missing")
        try:
            before, state = state, state.apply(parse_action(action))
        except UNPLAYABLE:
            raise _BrokenLog(f"the rules refuse move {seq}") from None
        if state.seq in bookmarks and bookmarks[state.seq] != snapshot.dump(state):
            raise _BrokenLog(f"bookmark {state.seq} differs from the replay")
        if revealed not in (None, state.shows_more_than(before)):
            raise _BrokenLog(f"move {seq} is wrong about revealing a card")
        if (paused or timedelta()) < time_paused:
            raise _BrokenLog(f"move {seq} forgets a pause")
        undos += action == Command.UNDO
        last_action_at, time_paused = at, paused or timedelta()
    # These two endings are no action, so the log cannot show them.
    if game.stored_status in (Status.RESIGNED, Status.EXPIRED) and not state.is_over:
        state = state.end(Status(game.stored_status))
    return _Replay(state, undos, last_action_at, time_paused)


def _log(game: Game) -> list[tuple[int, str, bool | None, datetime, timedelta | None]]:
    """An inherited action does not say whether it revealed a card."""
    inherited = game.secret_inherited if hasattr(game, "secret_inheritance") else []
    if len(inherited) != game.inherited:
        raise _BrokenLog(f"it has {len(inherited)} of its {game.inherited} inherited actions")
    played = game.secret_moves.values_list("seq", "action", "revealed", "at", "time_paused")
    return [
        *((seq, action, None, game.started_at, None) for seq, action in enumerate(inherited)),
        *played.order_by("seq"),
    ]


def _clock_agrees(game: Game, replay: _Replay) -> bool:
    if game.paused_at and (game.ended_at or not game.format.pauses):
        return False
    if not game.format.pauses:
        return not game.time_paused and not replay.time_paused
    # The log cannot show a pause since the last action, which a won game cannot have had.
    since: timedelta = game.time_paused - replay.time_paused
    return not since if replay.state.status is Status.WON else since >= timedelta()


def _game_fields(game: Game, replay: _Replay, hints: int) -> dict[str, Any]:
    state = replay.state
    ends_by_action = state.status in (Status.WON, Status.EXPIRED)
    return {
        "stored_status": state.status,
        "seq": state.seq,
        "score": state.score,
        "secret_snapshot": snapshot.dump(state),
        "undos_used": replay.undos,
        "hints_used": hints,
        "last_action_at": replay.last_action_at,
        "ended_at": replay.last_action_at if ends_by_action else game.ended_at,
    }


def _check_result(result: Result, replay: _Replay, hints: int) -> Iterator[str]:
    game, state = result.game, replay.state
    expected: dict[str, Any] = {"ended_at": game.ended_at}
    # An account that is being deleted loses its games before its results.
    if game.player_id or not DELETIONS.jobs.filter(key=result.player_id or 0).exists():
        expected["player_id"] = game.player_id
    if state.is_over:
        expected |= outcome_of(state)
    yield from _compare(result, expected)
    if not hasattr(result, "entry" if game.ranked else "ladder_game"):
        yield f"Result {result.pk}: it is not on the board or the ladder that its game is for"
    if not hasattr(result, "entry"):
        return
    entry, challenge = result.entry, result.entry.challenge
    if game.deal_id != challenge.deal_id:
        yield f"Entry {entry.pk}: its game is not on its challenge's deal"
    if game.kind != challenge.kind:
        yield f"Entry {entry.pk}: its game is not of its challenge's kind"
    if challenge.is_settled and game.ended_at is None:
        yield f"Entry {entry.pk}: its challenge settled with the game unfinished"
    assisted = state.is_over and challenge.free_hints is not None and hints > challenge.free_hints
    expected |= {
        "eligible": result.eligible,
        "forfeited": result.forfeited,
        "division": Division.of(bot=result.bot, assisted=assisted),
    }
    if state.is_over:
        expected |= {"score": state.score, "seconds": game.seconds, "undos_used": replay.undos}
        expected |= {"hints": hints, "pure": not replay.undos and not hints}
    yield from _compare(entry, expected)


def _compare(row: Model, expected: dict[str, Any]) -> Iterator[str]:
    for field, value in expected.items():
        if getattr(row, field) != value:
            yield f"{type(row).__name__} {row.pk}: {field} differs from the replay"
