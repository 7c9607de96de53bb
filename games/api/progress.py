"""The `games/{id}/accuracy/` and `me/progress/` routes."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from games.api.authentication import account
from games.api.base import PublicView, validated
from games.api.callers import player_of
from games.api.routes import route
from games.engine import SUIT_COUNTS
from games.play.access import visible_game
from games.play.players import Player
from games.profiles.progress import progress_of
from games.reviews.actions.requesting import grade_of
from games.reviews.reasons import Theme

THEMES = [theme.value for theme in Theme]


class AccuracySerializer(Serializer[Any]):
    """Both figures are null until it is done, and in a game with no move."""

    done = serializers.BooleanField()
    accuracy = serializers.IntegerField(allow_null=True, help_text="Of the choices, 0 to 100.")
    luck = serializers.IntegerField(
        allow_null=True, help_text="From 0 for the worst cards to 100 for the kindest."
    )


class ProgressQuerySerializer(Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS, required=False, help_text="Leave out for all.")


class WeekSerializer(Serializer[Any]):
    starts = serializers.DateField(help_text="A Monday.")
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    accuracy = serializers.IntegerField(allow_null=True)


class ExampleSerializer(Serializer[Any]):
    game = serializers.CharField(source="game.public_id")
    seq = serializers.IntegerField()


class HabitSerializer(Serializer[Any]):
    theme = serializers.ChoiceField(THEMES)
    count = serializers.IntegerField(source="times")
    examples = ExampleSerializer(many=True, help_text="Up to three, the latest first.")


class ProgressSerializer(Serializer[Any]):
    results = WeekSerializer(
        source="weeks", many=True, help_text="Those of the last 52 with a game, the latest first."
    )
    themes = HabitSerializer(
        source="habits", many=True, help_text="In the last 50 games, the commonest first."
    )


class AccuracyView(PublicView):
    @route("Read a game's accuracy and luck", AccuracySerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Every game gets them within seconds of its end."""
        player = player_of(request)
        found = grade_of(visible_game(player, game_id), player)
        figures = {"accuracy": found and found.accuracy, "luck": found and found.luck}
        return Response(AccuracySerializer({"done": found is not None, **figures}).data)


class ProgressView(APIView):
    @route("See my progress", ProgressSerializer, query=ProgressQuerySerializer)
    def get(self, request: Request) -> Response:
        suits = validated(ProgressQuerySerializer, request.query_params).get("suits")
        return Response(ProgressSerializer(progress_of(Player(account(request)), suits)).data)
