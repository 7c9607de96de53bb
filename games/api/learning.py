"""The routes of lessons, and of a player's own mistakes."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView, SenderSerializer, validated
from games.api.callers import check_same_player, known_player, player_of, player_or_new_guest
from games.api.moves import ActionField
from games.api.progress import THEMES
from games.api.routes import route
from games.learning.access import due_exercises, exercise_at, learner_of, puzzle_rating_of
from games.learning.actions.exercises import answer
from games.learning.actions.learners import finish_lesson
from games.learning.lessons import lesson_named
from games.play.players import Player

EXERCISES_LISTED = 50


class ExerciseSerializer(Serializer[Any]):
    game = serializers.CharField(source="game.public_id")
    seq = serializers.IntegerField(help_text="Of the position in which to find a better move.")
    theme = serializers.ChoiceField(THEMES)


class LearningSerializer(Serializer[Any]):
    lessons = serializers.ListField(child=serializers.CharField(), help_text="Those that are done.")
    puzzle_rating = serializers.IntegerField(allow_null=True, help_text="Null before any attempt.")
    exercises = ExerciseSerializer(many=True, help_text=f"Up to {EXERCISES_LISTED} that are due.")


class NewAnswerSerializer(Serializer[Any]):
    action = ActionField(allow_null=True, help_text="A move or `deal`. Null gives up.")


class AnswerSerializer(Serializer[Any]):
    solved = serializers.BooleanField(help_text="The coach rates it about as well as its own move.")
    solution = serializers.CharField(help_text="The coach's move.")
    due_at = serializers.DateTimeField(allow_null=True, help_text="When it comes back, if it does.")


def _learning(player: Player) -> Response:
    learner = learner_of(player)
    found = {
        "lessons": learner.lessons,
        "puzzle_rating": puzzle_rating_of(learner),
        "exercises": due_exercises(player)[:EXERCISES_LISTED],
    }
    return Response(LearningSerializer(found).data)


class LearningView(PublicView):
    @route("See my lessons, puzzle rating and exercises", LearningSerializer)
    def get(self, request: Request) -> Response:
        return _learning(player_of(request))


class LessonDoneView(PublicView):
    @route("Mark a lesson as done", LearningSerializer, body=SenderSerializer)
    def post(self, request: Request, lesson_id: str) -> Response:
        """A stranger becomes a guest."""
        lesson = lesson_named(lesson_id)
        check_same_player(request, validated(SenderSerializer, request.data).get("player"))
        player = player_or_new_guest(request)
        finish_lesson(player, lesson)
        return _learning(player)


class AnswerView(PublicView):
    @route("Try one of my mistakes again", AnswerSerializer, body=NewAnswerSerializer)
    def post(self, request: Request, game_id: str, seq: int) -> Response:
        """Only the first answer counts, each time that it is due."""
        player, sent = known_player(request), validated(NewAnswerSerializer, request.data)
        exercise = exercise_at(player, game_id, seq)
        return Response(AnswerSerializer(answer(player, exercise, sent["action"])).data)
