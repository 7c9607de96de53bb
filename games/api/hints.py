"""Taking hints."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView
from games.api.callers import known_player
from games.api.hint_words import in_words
from games.api.limits import HINTS
from games.api.routes import route
from games.play import vault
from games.play.access import own_game
from games.play.actions.playing import take_hint


class HintCountSerializer(Serializer[Any]):
    seq = serializers.IntegerField()
    hints = serializers.IntegerField(help_text="Hints taken.")
    next_counts = serializers.BooleanField(help_text="False once this position has had its hint.")


class OtherMoveSerializer(Serializer[Any]):
    action = serializers.CharField()
    reason = serializers.CharField()


class HintSerializer(Serializer[Any]):
    action = serializers.CharField(allow_null=True, help_text="Null if nothing useful is left.")
    seq = serializers.IntegerField(help_text="The position that the hint is for.")
    reason = serializers.CharField(help_text="Why, as a sentence for the player.")
    others = OtherMoveSerializer(many=True, help_text="Other moves worth a look, best first.")
    hints = serializers.IntegerField(help_text="Hints taken, with this one.")


class HintView(PublicView):
    @route("Count a game's hints", HintCountSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Takes none."""
        player = known_player(request)
        game = own_game(player, game_id)
        given = vault.hints_of(game, player).filter(seq=game.seq).exists()
        return Response({"seq": game.seq, "hints": game.hints_used, "next_counts": not given})

    @route("Take a hint", HintSerializer, limit=HINTS)
    def post(self, request: Request, game_id: str) -> Response:
        """Planned from the visible cards. It costs no score, but the game is no longer pure."""
        game, hint = take_hint(known_player(request), game_id)
        others = [{"action": move, "reason": in_words(why)} for move, why in hint.others.items()]
        answer = {"action": hint.action, "reason": in_words(hint.reason), "others": others}
        return Response(HintSerializer(answer | {"seq": game.seq, "hints": game.hints_used}).data)
