"""A game as the API writes it. Most routes about a game answer with this."""

from datetime import datetime
from typing import Any

from rest_framework import serializers
from rest_framework.serializers import Serializer

from games.engine import SUIT_COUNTS, Rules, Status
from games.play import vault
from games.play.formats import DealKind, Kind
from games.play.models import Game
from games.play.players import Player

KINDS = [kind.value for kind in Kind]
RULES = [rules.value for rules in Rules]
STATUSES = [status.value for status in Status]


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat().replace("+00:00", "Z") if moment else None


class ColumnSerializer(Serializer[Any]):
    hidden = serializers.IntegerField(help_text="How many cards are face down.")
    cards = serializers.ListField(
        child=serializers.CharField(), help_text="The face-up cards, buried first."
    )


class PositionSerializer(Serializer[Any]):
    status = serializers.ChoiceField(STATUSES)
    seq = serializers.IntegerField(help_text="Accepted actions, undos included.")
    score = serializers.IntegerField()
    stock = serializers.IntegerField(help_text="Cards left to deal.")
    runs = serializers.ListField(
        child=serializers.CharField(), help_text="The suits removed, in order."
    )
    undos = serializers.IntegerField(help_text="How many undos are possible now.")
    columns = ColumnSerializer(many=True)


class GameSerializer(PositionSerializer):
    """What a player may see of a game."""

    id = serializers.CharField()
    kind = serializers.ChoiceField(KINDS)
    rules = serializers.ChoiceField(RULES)
    suits = serializers.ChoiceField(SUIT_COUNTS)
    seed = serializers.CharField(allow_null=True, help_text="Null while secret, or if none.")
    commitment = serializers.CharField(
        allow_null=True, help_text="The hex SHA-256 of a seed that is or was secret."
    )
    ranked = serializers.BooleanField(help_text="Played in a challenge.")
    pure = serializers.BooleanField(help_text="No undo, hint or inherited action so far.")
    inherited = serializers.IntegerField(help_text="The actions that a copy began with.")
    hints = serializers.IntegerField(help_text="Hints taken.")
    undos_used = serializers.IntegerField(help_text="Undos taken.")
    seconds = serializers.IntegerField(help_text="The game's clock.")
    offline = serializers.BooleanField(help_text="Played partly offline, so the clock is not true.")
    paused = serializers.BooleanField(help_text="The clock waits for a resume or an action.")
    clock_seq = serializers.IntegerField(help_text="The number of the latest pause or resume.")
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True, help_text="Its deadline, if any.")
    legal = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="With `?legal=true`: every move that the rules allow, and `deal` if they do.",
    )


def describe_game(game: Game, viewer: Player) -> dict[str, Any]:
    """As `GameSerializer` says. This answers every move, and DRF copies each field on each use."""
    seen, rules = vault.position_of(game, viewer), game.format
    return {
        "id": game.public_id,
        "kind": game.kind,
        "rules": game.deal.rules,
        "suits": game.deal.suits,
        "seed": vault.public_seed(game.deal),
        "commitment": None if rules.deal_kind is DealKind.OPEN else game.deal.commitment,
        **seen,
        "undos": seen["undos"] if rules.undo else 0,
        "ranked": game.ranked,
        "pure": game.is_pure,
        "inherited": game.inherited,
        "hints": game.hints_used,
        "undos_used": game.undos_used,
        "seconds": game.seconds,
        "offline": game.offline,
        "paused": game.paused_at is not None,
        "clock_seq": game.clock_seq,
        "started_at": _time(game.started_at),
        "ended_at": _time(game.stopped_at),
        "ends_at": _time(game.ends_at),
    }
