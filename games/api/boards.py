"""A challenge's leaderboards, and a player's place on them."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.authentication import account_or_none
from games.api.authentication import account
from games.api.base import PublicView, validated
from games.api.callers import player_of
from games.api.challenges import MERIT, HouseSerializer
from games.api.paging import ListingSerializer, PageQuerySerializer, ranking_page
from games.api.routes import route
from games.challenges.access import find_challenge
from games.challenges.boards import Board
from games.challenges.divisions import BoardName
from games.challenges.field import field_of
from games.challenges.groups import EVERYONE, followed_by
from games.challenges.places import place_of
from games.leagues.access import find_league
from games.leagues.places import league_places
from games.play.access import visible_game


class BoardQuerySerializer(Serializer[Any]):
    board = serializers.ChoiceField(
        [name.value for name in BoardName],
        default=BoardName.OVERALL.value,
        help_text="`pure` holds the games with no undo and no hint, and `bots` those of bots.",
    )


class BoardPageQuerySerializer(BoardQuerySerializer, PageQuerySerializer):
    following = serializers.BooleanField(
        default=False, help_text="Rank only me and the players I follow."
    )


class LeaderboardQuerySerializer(BoardPageQuerySerializer):
    league = serializers.CharField(required=False, help_text="Rank only this league's members.")

    def validate(self, query: dict[str, Any]) -> dict[str, Any]:
        if query["following"] and "league" in query:
            raise serializers.ValidationError({"league": "Give this or `following`, not both."})
        return query


class RowSerializer(Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    game = serializers.CharField(help_text="The game's id.")
    won = serializers.BooleanField()
    runs = serializers.IntegerField()
    hidden = serializers.IntegerField(help_text="Face-down cards left in the columns.")
    score = serializers.IntegerField()
    moves = serializers.IntegerField()
    seconds = serializers.IntegerField()
    hints = serializers.IntegerField()
    undos_used = serializers.IntegerField()
    merit = serializers.IntegerField(help_text=MERIT)
    assisted = serializers.BooleanField(help_text="Over three hints: it ranks after all others.")
    medal = serializers.BooleanField(help_text="In the top three, unassisted, with a card turned.")


class LeaderboardSerializer(ListingSerializer):
    version = serializers.IntegerField(help_text="Only grows.")
    settled = serializers.BooleanField()
    rematch = serializers.CharField(allow_null=True, help_text="The id of the challenge's rematch.")
    house = HouseSerializer(many=True)
    total = serializers.IntegerField()
    entries = RowSerializer(many=True)
    me = RowSerializer(allow_null=True, help_text="The caller's entry, wherever it ranks.")
    neighbours = RowSerializer(many=True, help_text="That entry, and two on each side.")


class BarSerializer(Serializer[Any]):
    runs = serializers.IntegerField()
    fewest_moves = serializers.IntegerField(allow_null=True, help_text="Only wins have a range.")
    most_moves = serializers.IntegerField(allow_null=True)
    count = serializers.IntegerField()
    mine = serializers.BooleanField()
    par = serializers.BooleanField()


class FieldSerializer(Serializer[Any]):
    total = serializers.IntegerField()
    playing = serializers.IntegerField(help_text="Unfinished, with an action in 10 minutes.")
    percentile = serializers.IntegerField(
        allow_null=True, help_text="The share of the other players that the caller beats."
    )
    neighbours = RowSerializer(many=True, help_text="The caller's row, and two on each side.")
    histogram = BarSerializer(many=True, help_text="Worst first.")


class LeaguePlaceSerializer(Serializer[Any]):
    id = serializers.CharField(source="league.public_id")
    name = serializers.CharField(source="league.name")
    rank = serializers.IntegerField()
    total = serializers.IntegerField(help_text="Members with a result.")


class PlaceSerializer(Serializer[Any]):
    rank = serializers.IntegerField()
    total = serializers.IntegerField(help_text="With this game.")
    final = serializers.BooleanField(help_text="The challenge has settled.")
    assisted = serializers.BooleanField()
    progressed = serializers.BooleanField(help_text="It turned a card or completed a run.")
    ahead = RowSerializer(allow_null=True, help_text="The row just above.")
    house = HouseSerializer(many=True)
    merit = serializers.IntegerField(help_text=MERIT)
    leagues = LeaguePlaceSerializer(many=True, help_text="For my own game in a daily.")


class LeaderboardView(PublicView):
    @route("Read a leaderboard", LeaderboardSerializer, query=LeaderboardQuerySerializer)
    def get(self, request: Request, challenge_id: str) -> Response:
        query = validated(LeaderboardQuerySerializer, request.query_params)
        challenge = find_challenge(challenge_id)
        if "league" in query:
            among = find_league(account_or_none(request), query["league"]).members
        else:
            among = followed_by(account(request)) if query["following"] else EVERYONE
        board = Board(challenge, BoardName(query["board"]), among)
        page = ranking_page(request, board)
        page["neighbours"] = board.around(page["me"]["rank"]) if page["me"] else []
        return Response(board.edition | page)


class PlaceView(PublicView):
    @route("Read a game's place on its board", PlaceSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """For an ended game. A retry gets the place that it would have had."""
        game = visible_game(player_of(request), game_id)
        place = place_of(game)._asdict()
        leagues = league_places(game, account_or_none(request))
        return Response(PlaceSerializer({**place, "leagues": leagues}).data)


class FieldView(PublicView):
    @route("Read a board's field, and my place in it", FieldSerializer, query=BoardQuerySerializer)
    def get(self, request: Request, challenge_id: str) -> Response:
        query = validated(BoardQuerySerializer, request.query_params)
        board = Board(find_challenge(challenge_id), BoardName(query["board"]))
        return Response(FieldSerializer(field_of(board, account_or_none(request))).data)
