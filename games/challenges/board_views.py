"""The routes that read a challenge's board."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import account, account_or_none
from games.challenges import serializers
from games.challenges.access import find_challenge
from games.challenges.boards import Board, BoardName, CircleBoard
from games.challenges.field import field_of
from plumbing.api import PublicView, validated


class LeaderboardView(PublicView):
    @extend_schema(
        summary="Read a leaderboard",
        parameters=[serializers.BoardPageQuerySerializer],
        responses=serializers.LeaderboardSerializer,
    )
    def get(self, request: Request, challenge_id: str) -> Response:
        query = validated(serializers.BoardPageQuerySerializer, request.query_params)
        board = Board(find_challenge(challenge_id), BoardName(query["board"]))
        if query["following"]:
            board = CircleBoard(board.challenge, board.name, follower=account(request))
        return Response(board.edition | board.answer(request))


class FieldView(PublicView):
    @extend_schema(
        summary="Read a board's field, and my place in it",
        parameters=[serializers.BoardQuerySerializer],
        responses=serializers.FieldSerializer,
    )
    def get(self, request: Request, challenge_id: str) -> Response:
        query = validated(serializers.BoardQuerySerializer, request.query_params)
        board = Board(find_challenge(challenge_id), BoardName(query["board"]))
        return Response(serializers.FieldSerializer(field_of(board, account_or_none(request))).data)
