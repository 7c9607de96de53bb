"""The `daily/` and `challenges/` routes."""

from datetime import date

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.challenges import serializers
from games.challenges.access import open_challenge
from games.challenges.actions import enter
from games.challenges.boards import PAGE_SIZE, Board, BoardName
from games.challenges.dailies import dailies_on, today
from games.play.requests import next_link, validated
from games.play.serializers import GameSerializer


class PublicView(APIView):
    permission_classes = [AllowAny]


def _day_response(day: date) -> Response:
    challenges = dailies_on(day)
    if not challenges:
        raise Http404("There are no dailies on that date.")
    return Response(serializers.DaySerializer({"date": day, "challenges": challenges}).data)


class TodayView(PublicView):
    @extend_schema(
        operation_id="daily_today", summary="Today's dailies", responses=serializers.DaySerializer
    )
    def get(self, request: Request) -> Response:
        return _day_response(today())


class DayView(PublicView):
    @extend_schema(
        summary="One UTC day's dailies",
        parameters=[OpenApiParameter("day", date, OpenApiParameter.PATH)],
        responses=serializers.DaySerializer,
    )
    def get(self, request: Request, day: str) -> Response:
        try:
            parsed = date.fromisoformat(day)
        except ValueError:
            raise Http404("That is not a date. Write one as 2026-12-25.") from None
        return _day_response(parsed)


class ChallengeView(PublicView):
    @extend_schema(summary="Read a challenge", responses=serializers.ChallengeSerializer)
    def get(self, request: Request, challenge_id: str) -> Response:
        return Response(serializers.ChallengeSerializer(open_challenge(challenge_id)).data)


class PlayView(APIView):
    @extend_schema(
        summary="Start or resume my ranked game",
        request=None,
        responses={200: GameSerializer, 201: GameSerializer},
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """There is one attempt, and its clock starts now. 409 `closed` after `closes_at`."""
        assert request.user.is_authenticated
        game, created = enter(open_challenge(challenge_id), request.user)
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        return Response(GameSerializer(game).data, code)


class LeaderboardView(PublicView):
    @extend_schema(
        summary="Read a leaderboard",
        parameters=[serializers.BoardQuerySerializer],
        responses=serializers.LeaderboardSerializer,
    )
    def get(self, request: Request, challenge_id: str) -> Response:
        query = validated(serializers.BoardQuerySerializer, request.query_params)
        board = Board(open_challenge(challenge_id), BoardName(query["board"]))
        page = board.page(query["page"])
        has_next = query["page"] * PAGE_SIZE < page["total"]
        return Response(
            {
                **page,
                "me": board.row_of(request.user) if request.user.is_authenticated else None,
                "next": next_link(request, "page", query["page"] + 1) if has_next else None,
            }
        )
