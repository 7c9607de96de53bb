"""The `daily/` and `challenges/` routes."""

from datetime import date

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import account, account_or_none
from games.challenges import serializers
from games.challenges.access import challenges_of, find_challenge, find_house_game
from games.challenges.actions.hosting import host_challenge, rematch, withdraw
from games.challenges.actions.retrying import retry
from games.challenges.boards import Board, BoardName
from games.challenges.dailies import dailies_on, today
from games.challenges.field import field_of
from games.engine import Rules
from games.play import vault
from games.play.history import line_frames
from games.play.limits import NEW_GAMES, REPLAYS
from games.play.players import Player
from games.play.serializers import FramePageSerializer, GameSerializer, describe
from plumbing.api import PublicView, validated
from plumbing.paging import PageQuerySerializer, listing

CHALLENGES_PER_PAGE = 25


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
        summary="One day's dailies",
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
        return Response(serializers.ChallengeSerializer(find_challenge(challenge_id)).data)


class ChallengesView(APIView):
    @extend_schema(
        operation_id="challenges_mine",
        summary="List my friend challenges",
        parameters=[PageQuerySerializer],
        responses=serializers.ChallengeListSerializer,
    )
    def get(self, request: Request) -> Response:
        page = listing(request, challenges_of(account(request)), CHALLENGES_PER_PAGE)
        return Response(serializers.ChallengeListSerializer(page).data)

    @extend_schema(
        summary="Make a friend challenge",
        request=serializers.NewChallengeSerializer,
        responses={201: serializers.ChallengeSerializer},
    )
    def post(self, request: Request) -> Response:
        """It is unlisted. 503 `not_ready` while no proven deal is ready."""
        terms = validated(serializers.NewChallengeSerializer, request.data)
        challenge = host_challenge(
            account(request), Rules(terms["rules"]), terms["suits"], terms["hours"], terms["name"]
        )
        return Response(serializers.ChallengeSerializer(challenge).data, status.HTTP_201_CREATED)


class RematchView(APIView):
    @extend_schema(
        summary="Call a rematch",
        request=None,
        responses={200: serializers.ChallengeSerializer, 201: serializers.ChallengeSerializer},
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """A new deal on the same terms. Everyone who asks gets the same rematch."""
        challenge, created = rematch(find_challenge(challenge_id), account(request))
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        return Response(serializers.ChallengeSerializer(challenge).data, code)


class WithdrawView(APIView):
    @extend_schema(
        summary="Withdraw my friend challenge",
        request=None,
        responses=serializers.ChallengeSerializer,
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """It closes, loses its name and leaves my list. 409 `entered` once anyone else has."""
        withdraw(find_challenge(challenge_id), account(request))
        return Response(serializers.ChallengeSerializer(find_challenge(challenge_id)).data)


class RetryView(PublicView):
    limits = {"POST": NEW_GAMES}

    @extend_schema(
        summary="Try a deal again, unranked", request=None, responses={201: GameSerializer}
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """409 `still_playing` until your ranked game has ended, or the challenge has settled."""
        player = Player.known(request)
        game = retry(find_challenge(challenge_id), player)
        return Response(describe(game, player), status.HTTP_201_CREATED)


class SolutionView(PublicView):
    limits = {"GET": REPLAYS}

    @extend_schema(summary="Replay the solver's line", responses=FramePageSerializer)
    def get(self, request: Request, challenge_id: str) -> Response:
        """403 `sealed` until the challenge settles."""
        line = vault.solution_of(find_challenge(challenge_id), Player.of(request))
        return Response({"results": line_frames(line.start(), line.actions), "next": None})


class HouseGameView(PublicView):
    limits = {"GET": REPLAYS}

    @extend_schema(summary="Replay a house level's game", responses=FramePageSerializer)
    def get(self, request: Request, challenge_id: str, level: str) -> Response:
        """`novice`, `club`, `expert` or `master`. 403 `sealed` until the challenge settles."""
        line = find_house_game(find_challenge(challenge_id), level, Player.of(request))
        return Response({"results": line_frames(line.start(), line.actions), "next": None})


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
