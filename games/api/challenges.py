"""Dailies and friend challenges: reading, making and entering them."""

from datetime import date
from typing import Any

from django.db.models import prefetch_related_objects
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.authentication import account
from games.api.base import PublicView, TitleField, WholeNumberField, validated
from games.api.callers import device_of, known_player, remember_device
from games.api.game_state import RULES, GameSerializer, describe_game
from games.api.limits import NEW_GAMES
from games.api.paging import ListingSerializer, PageQuerySerializer, listing
from games.challenges.access import challenges_of, find_challenge
from games.challenges.actions.hosting import (
    DEFAULT_HOURS,
    MAX_HOURS,
    host_challenge,
    rematch,
    withdraw,
)
from games.challenges.actions.retrying import retry
from games.challenges.dailies import dailies_on, today
from games.challenges.models import Challenge
from games.coach.levels import Level
from games.engine import SUIT_COUNTS, Rules
from games.fairplay.actions.traces import enter_traced
from games.play import vault
from games.play.errors import NotFound
from games.play.players import Player

CHALLENGES_PER_PAGE = 25


class HouseSerializer(serializers.Serializer[Any]):
    """One level's game. A list has the weakest first, and is empty until the house has played."""

    level = serializers.ChoiceField([level.value for level in Level])
    won = serializers.BooleanField()
    runs = serializers.IntegerField()
    hidden = serializers.IntegerField(help_text="Face-down cards left in the columns.")
    moves = serializers.IntegerField()


class ChallengeSerializer(serializers.Serializer[Challenge]):
    id = serializers.CharField(source="public_id")
    date = serializers.DateField(allow_null=True, help_text="The day of a daily.")
    host = serializers.CharField(
        source="host.username", allow_null=True, help_text="Who made a friend challenge."
    )
    name = serializers.CharField(help_text="Empty unless its host gave it one.")
    withdrawn = serializers.BooleanField(help_text="Its host has closed it early.")
    rematch = serializers.CharField(
        source="rematch.public_id", allow_null=True, help_text="The id of its rematch."
    )
    rules = serializers.ChoiceField(RULES, source="deal.rules")
    suits = serializers.ChoiceField(SUIT_COUNTS)
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField(help_text="No game starts after this.")
    settles_at = serializers.DateTimeField(help_text="No move is made after this.")
    settled = serializers.BooleanField(source="is_settled")
    commitment = serializers.CharField(
        source="deal.commitment", help_text="The hex SHA-256 of the seed."
    )
    seed = serializers.SerializerMethodField(help_text="Null until settled.")
    par = serializers.IntegerField(allow_null=True, help_text="Actions in the solver's line.")
    solution = serializers.SerializerMethodField(help_text="Null until settled.")
    house = HouseSerializer(many=True)

    def get_seed(self, challenge: Challenge) -> str | None:
        return vault.public_seed(challenge.deal)

    def get_solution(self, challenge: Challenge) -> str | None:
        return vault.public_solution(challenge)


class NewChallengeSerializer(serializers.Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS)
    rules = serializers.ChoiceField(RULES, default=Rules.CLASSIC.value)
    hours = WholeNumberField(
        min_value=1, max_value=MAX_HOURS, default=DEFAULT_HOURS, help_text="Until it closes."
    )
    name = TitleField(allow_blank=True, default="")


class ChallengeListSerializer(ListingSerializer):
    results = ChallengeSerializer(many=True)


class DaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    challenges = ChallengeSerializer(many=True)


def _day_response(day: date) -> Response:
    challenges = dailies_on(day)
    prefetch_related_objects(challenges, "deal__house_games")
    if not challenges:
        raise NotFound("There are no dailies on that date.")
    return Response(DaySerializer({"date": day, "challenges": challenges}).data)


class TodayView(PublicView):
    @extend_schema(operation_id="daily_today", summary="Today's dailies", responses=DaySerializer)
    def get(self, request: Request) -> Response:
        return _day_response(today())


class DayView(PublicView):
    @extend_schema(
        summary="One day's dailies",
        parameters=[OpenApiParameter("day", date, OpenApiParameter.PATH)],
        responses=DaySerializer,
    )
    def get(self, request: Request, day: str) -> Response:
        try:
            parsed = date.fromisoformat(day)
        except ValueError:
            raise NotFound("That is not a date. Write one as 2026-12-25.") from None
        return _day_response(parsed)


class ChallengeView(PublicView):
    @extend_schema(summary="Read a challenge", responses=ChallengeSerializer)
    def get(self, request: Request, challenge_id: str) -> Response:
        return Response(ChallengeSerializer(find_challenge(challenge_id)).data)


class ChallengesView(APIView):
    @extend_schema(
        operation_id="challenges_mine",
        summary="List my friend challenges",
        parameters=[PageQuerySerializer],
        responses=ChallengeListSerializer,
    )
    def get(self, request: Request) -> Response:
        theirs = challenges_of(account(request)).prefetch_related("deal__house_games")
        page = listing(request, theirs, CHALLENGES_PER_PAGE)
        return Response(ChallengeListSerializer(page).data)

    @extend_schema(
        summary="Make a friend challenge",
        request=NewChallengeSerializer,
        responses={201: ChallengeSerializer},
    )
    def post(self, request: Request) -> Response:
        """It is unlisted. 503 `not_ready` while no proven deal is ready."""
        terms = validated(NewChallengeSerializer, request.data)
        challenge = host_challenge(
            account(request), Rules(terms["rules"]), terms["suits"], terms["hours"], terms["name"]
        )
        return Response(ChallengeSerializer(challenge).data, status.HTTP_201_CREATED)


class RematchView(APIView):
    @extend_schema(
        summary="Call a rematch",
        request=None,
        responses={200: ChallengeSerializer, 201: ChallengeSerializer},
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """A new deal on the same terms. Everyone who asks gets the same rematch."""
        challenge, created = rematch(find_challenge(challenge_id), account(request))
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        return Response(ChallengeSerializer(challenge).data, code)


class WithdrawView(APIView):
    @extend_schema(
        summary="Withdraw my friend challenge",
        request=None,
        responses=ChallengeSerializer,
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """It closes, loses its name and leaves my list. 409 `entered` once anyone else has."""
        withdraw(find_challenge(challenge_id), account(request))
        return Response(ChallengeSerializer(find_challenge(challenge_id)).data)


class RetryView(PublicView):
    limits = {"POST": NEW_GAMES}

    @extend_schema(
        summary="Try a deal again, unranked", request=None, responses={201: GameSerializer}
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """409 `still_playing` until your ranked game has ended, or the challenge has settled."""
        player = known_player(request)
        game = retry(find_challenge(challenge_id), player)
        return Response(describe_game(game, player), status.HTTP_201_CREATED)


class PlayView(APIView):
    @extend_schema(
        summary="Start or resume my ranked game",
        request=None,
        responses={200: GameSerializer, 201: GameSerializer},
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """There is one attempt, and its clock starts now. 409 `closed` after `closes_at`."""
        user, device = account(request), device_of(request)
        game, created = enter_traced(find_challenge(challenge_id), user, device)
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        response = Response(describe_game(game, Player(user)), code)
        remember_device(response, device)
        return response
