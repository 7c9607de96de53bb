"""The `games/` routes. Guests practise too, so none of them asks for a log-in."""

import json

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from games.play import limits, serializers, vault
from games.play.access import own_game, visible_game
from games.play.actions.keeping import delete_game
from games.play.actions.pausing import pause, resume
from games.play.actions.playing import act, resign, take_hint
from games.play.actions.starting import play_on, start_practice
from games.play.models import Game
from games.play.players import Player
from games.play.serializers import GameSerializer, describe
from plumbing.api import PublicView, validated
from plumbing.paging import StartQuerySerializer, window

MOVES_PER_PAGE = 1000
FRAMES_PER_PAGE = 500


def _asks_for_legal(request: Request) -> bool:
    # The table's moves have no query, and are spared the serializer.
    query = request.query_params
    return "legal" in query and validated(serializers.GameQuerySerializer, query)["legal"]


def _answer(game: Game, player: Player, with_legal: bool) -> Response:
    legal = {"legal": list(map(str, vault.legal_actions_in(game, player)))} if with_legal else {}
    return Response(describe(game, player) | legal)


class GamesView(PublicView):
    limits = {"POST": limits.NEW_GAMES}

    @extend_schema(
        summary="Start a practice game",
        request=serializers.NewGameSerializer,
        responses={201: GameSerializer},
    )
    def post(self, request: Request) -> Response:
        deal = validated(serializers.NewGameSerializer, request.data)
        player = Player.admit(request)
        return Response(describe(start_practice(player, **deal), player), status.HTTP_201_CREATED)


class GameView(PublicView):
    @extend_schema(
        summary="Read a game",
        parameters=[serializers.GameQuerySerializer],
        responses=GameSerializer,
    )
    def get(self, request: Request, game_id: str) -> Response:
        player, with_legal = Player.of(request), _asks_for_legal(request)
        return _answer(visible_game(player, game_id), player, with_legal)

    @extend_schema(summary="Delete an unranked game", responses={204: None})
    def delete(self, request: Request, game_id: str) -> Response:
        """With its replay and review, for good. 422 `no_delete` for a ranked or ladder game."""
        delete_game(Player.known(request), game_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MovesView(PublicView):
    limits = {"GET": limits.REPLAYS, "POST": limits.MOVES}

    @extend_schema(
        summary="List a game's actions",
        parameters=[StartQuerySerializer],
        responses=serializers.MovePageSerializer,
    )
    def get(self, request: Request, game_id: str) -> Response:
        player = Player.of(request)
        game = visible_game(player, game_id)
        seqs, more = window(request, game.seq, MOVES_PER_PAGE)
        moves = vault.moves_of(game, player, seqs)
        return Response(serializers.MovePageSerializer({"results": moves, "next": more}).data)

    @extend_schema(
        summary="Move, deal or undo",
        parameters=[serializers.GameQuerySerializer],
        request=serializers.NewMoveSerializer,
        responses=GameSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Answers once the action is stored. Sending it again is safe and applies nothing.

        Any other `seq` than the game's gets 409 `stale`, with the current game under `game`.
        """
        player, with_legal = Player.known(request), _asks_for_legal(request)
        move = validated(serializers.NewMoveSerializer, request.data)
        game = act(player, game_id, move["seq"], move["action"], move["think_ms"], move["input"])
        return _answer(game, player, with_legal)


class PositionsView(PublicView):
    limits = {"GET": limits.REPLAYS}

    @extend_schema(
        summary="Replay a game",
        parameters=[StartQuerySerializer],
        responses=serializers.FramePageSerializer,
    )
    def get(self, request: Request, game_id: str) -> HttpResponse:
        """The position at each `seq`, as the game's player saw it."""
        player = Player.of(request)
        game = visible_game(player, game_id)
        seqs, more = window(request, game.seq + 1, FRAMES_PER_PAGE)
        page = f'{{"results":{vault.frames_of(game, player, seqs)},"next":{json.dumps(more)}}}'
        return HttpResponse(page, "application/json")


class HintView(PublicView):
    limits = {"POST": limits.HINTS}

    @extend_schema(summary="Count a game's hints", responses=serializers.HintCountSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Takes none."""
        player = Player.known(request)
        game = own_game(player, game_id)
        given = vault.hints_of(game, player).filter(seq=game.seq).exists()
        return Response({"seq": game.seq, "hints": game.hints_used, "next_counts": not given})

    @extend_schema(summary="Take a hint", request=None, responses=serializers.HintSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Planned from the visible cards. It costs no score, but the game is no longer pure."""
        player = Player.known(request)
        return Response(serializers.describe_hint(*take_hint(player, game_id), player))


class PauseView(PublicView):
    limits = {"POST": limits.PAUSES}

    @extend_schema(
        summary="Stop a practice clock",
        request=serializers.PauseSerializer,
        responses=GameSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Until a resume or an action. 422 `no_pause` if it has a deadline.

        Changes nothing if the game is past `seq`, or has reached `clock_seq`.
        """
        player = Player.known(request)
        order = validated(serializers.PauseSerializer, request.data)
        return Response(describe(pause(player, game_id, **order), player))


class ResumeView(PublicView):
    limits = {"POST": limits.PAUSES}

    @extend_schema(
        summary="Restart a practice clock",
        request=serializers.ResumeSerializer,
        responses=GameSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Changes nothing if the game is past `clock_seq`. 422 `no_pause` if it has a deadline."""
        player = Player.known(request)
        order = validated(serializers.ResumeSerializer, request.data)
        return Response(describe(resume(player, game_id, **order), player))


class ResignView(PublicView):
    @extend_schema(
        summary="Resign",
        parameters=[serializers.ResignQuerySerializer],
        request=None,
        responses=GameSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """A game that has already ended is returned as it is. Another `seq` gets 409 `stale`."""
        player = Player.known(request)
        order = validated(serializers.ResignQuerySerializer, request.query_params)
        return Response(describe(resign(player, game_id, **order), player))


class PlayOnView(PublicView):
    limits = {"POST": limits.COPIES}

    @extend_schema(
        summary="Play on from a position, as practice",
        request=serializers.PlayOnSerializer,
        responses={201: GameSerializer},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Starts a copy with this game's first `seq` actions. 403 `sealed` if secret."""
        seq = validated(serializers.PlayOnSerializer, request.data)["seq"]
        game = visible_game(Player.of(request), game_id)
        player = Player.admit(request)
        return Response(describe(play_on(player, game, seq), player), status.HTTP_201_CREATED)


class RecordView(PublicView):
    limits = {"GET": limits.REPLAYS}

    @extend_schema(summary="Download a game's record", responses=serializers.RecordSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """403 `sealed` while the seed is secret."""
        player = Player.of(request)
        return Response(vault.record_of(visible_game(player, game_id), player).to_json())
