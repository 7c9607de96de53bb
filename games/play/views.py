"""The `games/` routes. Guests practise too, so none of them asks for a log-in."""

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.play import actions, limits, serializers
from games.play.access import visible_game
from games.play.copies import play_on
from games.play.history import frames, record_of
from games.play.players import Player
from games.play.requests import PublicView, next_link, validated
from games.play.serializers import GameSerializer

MOVES_PER_PAGE = 1000
FRAMES_PER_PAGE = 500


def _known_player(request: Request) -> Player:
    player = Player.of(request)
    if player.is_stranger:
        raise NotAuthenticated
    return player


class GamesView(PublicView):
    limits = {"POST": limits.NEW_GAMES}

    @extend_schema(
        summary="Start a practice game",
        request=serializers.NewGameSerializer,
        responses={201: GameSerializer},
    )
    def post(self, request: Request) -> Response:
        deal = validated(serializers.NewGameSerializer, request.data)
        game = actions.start_practice(Player.admit(request), **deal)
        return Response(GameSerializer(game).data, status.HTTP_201_CREATED)


class GameView(PublicView):
    @extend_schema(summary="Read a game", responses=GameSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(GameSerializer(visible_game(Player.of(request), game_id)).data)


class MovesView(PublicView):
    limits = {"POST": limits.MOVES}

    @extend_schema(
        summary="List a game's actions",
        parameters=[serializers.StartQuerySerializer],
        responses=serializers.MovePageSerializer,
    )
    def get(self, request: Request, game_id: str) -> Response:
        start = validated(serializers.StartQuerySerializer, request.query_params)["start"]
        game = visible_game(Player.of(request), game_id)
        end = start + MOVES_PER_PAGE
        page = {
            "results": game.moves.filter(seq__gte=start, seq__lt=end).order_by("seq"),
            "next": next_link(request, "start", end) if end < game.seq else None,
        }
        return Response(serializers.MovePageSerializer(page).data)

    @extend_schema(
        summary="Move, deal or undo",
        request=serializers.NewMoveSerializer,
        responses=GameSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Answers once the action is stored. Sending it again is safe and applies nothing.

        Any other `seq` than the game's gets 409 `stale`, with the current game under `game`.
        """
        player = _known_player(request)
        move = validated(serializers.NewMoveSerializer, request.data)
        game = actions.act(
            player, game_id, move["seq"], move["action"], move["think_ms"], move["input"]
        )
        return Response(GameSerializer(game).data)


class PositionsView(PublicView):
    limits = {"GET": limits.REPLAYS}

    @extend_schema(
        summary="Replay a game",
        parameters=[serializers.StartQuerySerializer],
        responses=serializers.FramePageSerializer,
    )
    def get(self, request: Request, game_id: str) -> Response:
        """The position at each `seq`, as the game's player saw it."""
        start = validated(serializers.StartQuerySerializer, request.query_params)["start"]
        game = visible_game(Player.of(request), game_id)
        end = start + FRAMES_PER_PAGE
        more = next_link(request, "start", end) if end <= game.seq else None
        return Response({"results": frames(game, start, end), "next": more})


class HintView(PublicView):
    limits = {"POST": limits.HINTS}

    @extend_schema(summary="Take a hint", request=None, responses=serializers.HintSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Planned from the visible cards. It costs no points, but the game is no longer pure."""
        hint = actions.take_hint(_known_player(request), game_id)
        return Response({"action": hint.action or None, "seq": hint.seq})


class ResignView(PublicView):
    @extend_schema(summary="Resign", request=None, responses=GameSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """A game that has already ended is returned as it is."""
        return Response(GameSerializer(actions.resign(_known_player(request), game_id)).data)


class PlayOnView(PublicView):
    limits = {"POST": limits.COPIES}

    @extend_schema(
        summary="Play on from a position, as practice",
        request=serializers.PlayOnSerializer,
        responses={201: GameSerializer},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Starts a practice game with this game's first `seq` actions. 403 `sealed` if secret."""
        seq = validated(serializers.PlayOnSerializer, request.data)["seq"]
        game = visible_game(Player.of(request), game_id)
        copy = play_on(Player.admit(request), game, seq)
        return Response(GameSerializer(copy).data, status.HTTP_201_CREATED)


class RecordView(PublicView):
    @extend_schema(summary="Download a game's record", responses=serializers.RecordSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """403 `sealed` while the seed is secret."""
        return Response(record_of(visible_game(Player.of(request), game_id)).to_json())
