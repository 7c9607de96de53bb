"""The `puzzles/` routes."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView, SenderSerializer, TextField, validated
from games.api.callers import check_same_player, player_of, player_or_new_guest
from games.api.game_state import PositionSerializer
from games.api.routes import route
from games.engine import SUIT_COUNTS, parse_action
from games.learning.access import next_puzzle, puzzle_named
from games.learning.actions.puzzles import attempt, daily_puzzle, is_solution
from games.learning.puzzles.goals import Goal

GOALS = [goal.value for goal in Goal]


class PuzzleSerializer(Serializer[Any]):
    id = serializers.CharField(source="public_id")
    goal = serializers.ChoiceField(
        GOALS, help_text="Turn a card, empty a column or complete a suit."
    )
    moves = serializers.IntegerField(help_text="The fewest that reach the goal.")
    suits = serializers.ChoiceField(SUIT_COUNTS)
    position = PositionSerializer()
    rating = serializers.IntegerField()


class PuzzleQuerySerializer(Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS, required=False)
    goal = serializers.ChoiceField(GOALS, required=False)


class NewAttemptSerializer(SenderSerializer):
    actions = TextField(allow_blank=True, help_text="Moves with spaces between. Empty gives up.")


class AttemptSerializer(Serializer[Any]):
    solved = serializers.BooleanField()
    solution = serializers.CharField(help_text="One of the shortest lines.")
    rating = serializers.IntegerField(help_text="Your puzzle rating, after this attempt.")
    change = serializers.IntegerField(help_text="0 unless it was your first attempt.")


class NextPuzzleView(PublicView):
    @route("Get a puzzle near my rating", PuzzleSerializer, query=PuzzleQuerySerializer)
    def get(self, request: Request) -> Response:
        """One that you have not tried."""
        asked = validated(PuzzleQuerySerializer, request.query_params)
        return Response(PuzzleSerializer(next_puzzle(player_of(request), **asked)).data)


class DailyPuzzleView(PublicView):
    @route("Get today's puzzle", PuzzleSerializer)
    def get(self, request: Request) -> Response:
        return Response(PuzzleSerializer(daily_puzzle()).data)


class PuzzleView(PublicView):
    @route("Get a puzzle", PuzzleSerializer)
    def get(self, request: Request, puzzle_id: str) -> Response:
        return Response(PuzzleSerializer(puzzle_named(puzzle_id)).data)


class AttemptView(PublicView):
    @route("Attempt a puzzle", AttemptSerializer, body=NewAttemptSerializer)
    def post(self, request: Request, puzzle_id: str) -> Response:
        """A line never deals, and ends at the first card that it turns.

        One that is illegal or too long is refused, and is not rated. A stranger becomes a guest.
        """
        puzzle, sent = puzzle_named(puzzle_id), validated(NewAttemptSerializer, request.data)
        check_same_player(request, sent.get("player"))
        line = list(map(parse_action, sent["actions"].split()))
        is_solution(puzzle, line)  # First, so that a refusal makes no guest.
        return Response(AttemptSerializer(attempt(player_or_new_guest(request), puzzle, line)).data)
