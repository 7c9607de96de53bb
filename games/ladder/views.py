"""The `ladder/` route, and those about one ladder game."""

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import account
from games.challenges.access import find_house_game
from games.challenges.circles import EVERYONE, followed_by
from games.ladder import serializers
from games.ladder.actions.climbing import climb
from games.ladder.rankings import Ladder
from games.ladder.results import ended_bout
from games.ladder.scale import HOUSE_RATINGS
from games.play.access import visible_game
from games.play.history import line_frames
from games.play.limits import NEW_GAMES, REPLAYS
from games.play.players import Player
from games.play.serializers import FramePageSerializer, GameSerializer, describe
from plumbing.addresses import address_of
from plumbing.api import PublicView, validated


class LadderView(PublicView):
    limits = {"POST": NEW_GAMES}

    @extend_schema(
        summary="Read the ladder",
        parameters=[serializers.LadderQuerySerializer],
        responses=serializers.LadderSerializer,
    )
    def get(self, request: Request) -> Response:
        query = validated(serializers.LadderQuerySerializer, request.query_params)
        among = followed_by(account(request)) if query["following"] else EVERYONE
        ladder = Ladder(query["suits"], query["board"] == "bots", among)
        levels = HOUSE_RATINGS[ladder.suits].items()
        house = [{"level": level, "rating": rating} for level, rating in levels]
        return Response({"house": house, **ladder.answer(request)})

    @extend_schema(
        summary="Start or resume a ladder game",
        request=serializers.NewBoutSerializer,
        responses={200: GameSerializer, 201: GameSerializer},
    )
    def post(self, request: Request) -> Response:
        """It has no undo and no hints. One that is left for 24 hours is rated as it stood."""
        user = account(request)
        suits = validated(serializers.NewBoutSerializer, request.data)["suits"]
        game, created = climb(user, suits, address_of(request))
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        return Response(describe(game, Player(user)), code)


class BoutView(PublicView):
    @extend_schema(summary="Read a ladder game's result", responses=serializers.BoutSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """409 `still_playing` until the game has ended. The house then takes a second or two."""
        bout = ended_bout(visible_game(Player.of(request), game_id))
        return Response(serializers.describe_bout(bout))


class BoutHouseView(PublicView):
    limits = {"GET": REPLAYS}

    @extend_schema(
        summary="Replay a house level on a ladder game's cards", responses=FramePageSerializer
    )
    def get(self, request: Request, game_id: str, level: str) -> Response:
        player = Player.of(request)
        line = find_house_game(ended_bout(visible_game(player, game_id)), level, player)
        return Response({"results": line_frames(line.start(), line.actions), "next": None})
