"""Games and moves as the API reads and writes them."""

from copy import copy
from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine import SUIT_COUNTS, Action, Rules, Status, parse_action
from games.engine.errors import MalformedAction
from games.engine.hints.reasons import explain, other_moves
from games.engine.records import read_record, read_rules, read_suits
from games.play import vault
from games.play.formats import Dealing, Kind
from games.play.models import Game, Hint, Move
from games.play.players import Player
from plumbing.api import WholeNumberField
from plumbing.paging import ListingSerializer

_MAX_SEQ = 2**31 - 1
_MAX_THINK_MS = 24 * 60 * 60 * 1000
_DEAL_KEYS = ("rules", "suits", "seed", "cards")

KINDS = [kind.value for kind in Kind]
RULES = [rules.value for rules in Rules]
STATUSES = [status.value for status in Status]


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat().replace("+00:00", "Z") if moment else None


class ColumnSerializer(serializers.Serializer[Any]):
    hidden = serializers.IntegerField(help_text="How many cards are face down.")
    cards = serializers.ListField(
        child=serializers.CharField(), help_text="The face-up cards, buried first."
    )


class PositionSerializer(serializers.Serializer[Any]):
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


class GameQuerySerializer(serializers.Serializer[Any]):
    legal = serializers.BooleanField(default=False, help_text="Add the legal moves.")


def describe(game: Game, viewer: Player) -> dict[str, Any]:
    """As `GameSerializer` says. This answers every move, and DRF copies each field on each use."""
    seen, rules = vault.position_of(game, viewer), game.format
    return {
        "id": game.public_id,
        "kind": game.kind,
        "rules": game.deal.rules,
        "suits": game.deal.suits,
        "seed": vault.public_seed(game.deal),
        "commitment": None if rules.dealing is Dealing.OPEN else game.deal.commitment,
        **seen,
        "undos": seen["undos"] if rules.undo else 0,
        "ranked": game.ranked,
        "pure": game.is_pure,
        "inherited": game.inherited,
        "hints": game.hints_used,
        "undos_used": game.undos_used,
        "seconds": game.seconds,
        "paused": game.paused_at is not None,
        "clock_seq": game.clock_seq,
        "started_at": _time(game.started_at),
        "ended_at": _time(game.stopped_at),
        "ends_at": _time(game.ends_at),
    }


@extend_schema_field({"type": "string", "pattern": "^([a-j](1[0-3]|[1-9])[a-j]|deal|undo)$"})
class ActionField(serializers.Field[Action, object, str, Any]):
    def to_internal_value(self, data: object) -> Action:
        if not isinstance(data, str):
            raise MalformedAction
        return parse_action(data)


class NewMoveSerializer(serializers.Serializer[Any]):
    seq = WholeNumberField(
        min_value=0, max_value=_MAX_SEQ, help_text="The game's seq when the action was chosen."
    )
    action = ActionField(help_text="`c3g`, `deal` or `undo`.")
    think_ms = WholeNumberField(min_value=0, max_value=_MAX_THINK_MS, allow_null=True, default=None)
    input = serializers.ChoiceField(Move.Input.values, allow_blank=True, default="")

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # DRF would build each field anew for every move. None has state, so a copy will do.
        return {name: copy(field) for name, field in self._declared_fields.items()}


class ResumeSerializer(serializers.Serializer[Any]):
    clock_seq = WholeNumberField(
        min_value=1,
        max_value=_MAX_SEQ,
        allow_null=True,
        default=None,
        help_text="One more than the highest that you have sent or seen.",
    )


class PauseSerializer(ResumeSerializer):
    seq = WholeNumberField(
        min_value=0, allow_null=True, default=None, help_text="The game's seq when it was left."
    )


class ResignQuerySerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(min_value=0, required=False, help_text="The seq that you saw.")


class PlayOnSerializer(serializers.Serializer[Any]):
    seq = WholeNumberField(
        min_value=0, allow_null=True, default=None, help_text="The game's end by default."
    )


class MoveSerializer(serializers.ModelSerializer[Move]):
    class Meta:
        model = Move
        fields = ["seq", "action", "at"]


class MovePageSerializer(ListingSerializer):
    results = MoveSerializer(many=True)


class FrameSerializer(PositionSerializer):
    action = serializers.CharField(allow_null=True, help_text="What led here; null at seq 0.")
    elapsed_ms = serializers.IntegerField(help_text="The game's clock at that action.")


class FramePageSerializer(ListingSerializer):
    results = FrameSerializer(many=True)


class HintCountSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    hints = serializers.IntegerField(help_text="Hints taken.")
    next_counts = serializers.BooleanField(help_text="False once this position has had its hint.")


class OtherMoveSerializer(serializers.Serializer[Any]):
    action = serializers.CharField()
    reason = serializers.CharField()


class HintSerializer(serializers.Serializer[Any]):
    action = serializers.CharField(allow_null=True, help_text="Null if nothing useful is left.")
    seq = serializers.IntegerField(help_text="The position that the hint is for.")
    reason = serializers.CharField(help_text="Why, as a sentence for the player.")
    others = OtherMoveSerializer(many=True, help_text="Other moves worth a look, best first.")
    hints = serializers.IntegerField(help_text="Hints taken, with this one.")


def describe_hint(game: Game, hint: Hint, viewer: Player) -> dict[str, Any]:
    seen = vault.position_of(game, viewer)
    action = parse_action(hint.action) if hint.action else None
    others = other_moves(seen, action)
    return {
        "action": hint.action or None,
        "seq": hint.seq,
        "reason": explain(seen, action),
        "others": [{"action": str(move), "reason": reason} for move, reason in others.items()],
        "hints": game.hints_used,
    }


class NewGameSerializer(serializers.Serializer[Any]):
    """A practice deal: from a seed, from cards, or random."""

    suits = serializers.ChoiceField(SUIT_COUNTS)
    rules = serializers.ChoiceField(RULES, required=False, help_text="`classic` by default.")
    seed = serializers.CharField(required=False, help_text="1 to 64 of a-z, 0-9 and -.")
    cards = serializers.CharField(required=False, help_text="All 104, in dealing order.")

    def to_internal_value(self, data: dict[str, object]) -> dict[str, Any]:
        # The record reader decides what a deal may look like, here as in files.
        given = {name: data[name] for name in _DEAL_KEYS if data.get(name) is not None}
        if "seed" in given or "cards" in given:
            deal = read_record(given)
            return {
                "rules": deal.rules,
                "suits": deal.suits,
                "seed": deal.seed or "",
                "cards": deal.cards,
            }
        return {"rules": read_rules(given.get("rules")), "suits": read_suits(given.get("suits"))}


class RecordSerializer(NewGameSerializer):
    """A whole game as a file. It has `cards` only where there is no `seed`."""

    format = serializers.IntegerField()
    actions = serializers.CharField(allow_blank=True)
