"""The routes about a challenge's board that leagues bear on."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import account, account_or_none
from games.challenges.access import find_challenge
from games.challenges.boards import Board, BoardName
from games.challenges.circles import EVERYONE, followed_by
from games.challenges.places import place_of
from games.challenges.serializers import LeaderboardSerializer
from games.leagues.access import find_league
from games.leagues.places import league_places
from games.leagues.serializers import CircleQuerySerializer, PlaceSerializer
from games.play.access import visible_game
from games.play.players import Player
from plumbing.api import PublicView, validated


class LeaderboardView(PublicView):
    @extend_schema(
        summary="Read a leaderboard",
        parameters=[CircleQuerySerializer],
        responses=LeaderboardSerializer,
    )
    def get(self, request: Request, challenge_id: str) -> Response:
        query = validated(CircleQuerySerializer, request.query_params)
        challenge = find_challenge(challenge_id)
        if "league" in query:
            among = find_league(account_or_none(request), query["league"]).circle
        else:
            among = followed_by(account(request)) if query["following"] else EVERYONE
        board = Board(challenge, BoardName(query["board"]), among)
        return Response(board.edition | board.answer(request))


class PlaceView(PublicView):
    @extend_schema(summary="Read a game's place on its board", responses=PlaceSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """For an ended game. A retry gets the place that it would have had."""
        game = visible_game(Player.of(request), game_id)
        place = place_of(game)._asdict()
        leagues = league_places(game, account_or_none(request))
        return Response(PlaceSerializer({**place, "leagues": leagues}).data)
