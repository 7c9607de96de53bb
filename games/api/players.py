"""The `players/` routes, statistics and sharing."""

from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts import follows
from accounts.authentication import account_or_none
from games.api.authentication import account
from games.api.base import PublicView
from games.api.callers import player_of
from games.api.game_state import KINDS, RULES, STATUSES
from games.api.ladder import RatingHistorySerializer
from games.api.paging import PageQuerySerializer, listed, listing_of
from games.api.routes import NO_CONTENT, route
from games.challenges.models import Entry
from games.engine import SUIT_COUNTS
from games.play.access import own_game
from games.play.errors import NotFound
from games.play.formats import Counts, counting_toward
from games.play.models import Game
from games.play.players import Player
from games.profiles.profile import find_player, history_of, profile_of
from games.profiles.sharing import share_text
from games.profiles.statistics import statistics_of
from plumbing.addresses import public_url

GAMES_PER_PAGE = 25


class TallySerializer(Serializer[Any]):
    rules = serializers.ChoiceField(RULES)
    suits = serializers.ChoiceField(SUIT_COUNTS)
    kind = serializers.ChoiceField(
        sorted(kind.value for kind in counting_toward(Counts.STATISTICS))
    )
    ranked = serializers.BooleanField(help_text="Played in a challenge of either kind.")
    games = serializers.IntegerField(help_text="Ended, or left for a day. Deleted ones too.")
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(help_text="From 0 to 1.")
    best_score = serializers.IntegerField(allow_null=True, help_text="Among wins.")
    mean_score = serializers.IntegerField(allow_null=True, help_text="Among wins.")
    best_seconds = serializers.IntegerField(allow_null=True, help_text="Among wins online.")
    mean_seconds = serializers.IntegerField(allow_null=True, help_text="Among wins online.")


class StatisticsSerializer(Serializer[Any]):
    results = TallySerializer(many=True)


class StreaksSerializer(Serializer[Any]):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()


class DailyResultSerializer(Serializer[Any]):
    date = serializers.DateField()
    suits = serializers.ChoiceField(SUIT_COUNTS)
    challenge = serializers.CharField()
    ended = serializers.BooleanField()
    won = serializers.BooleanField()
    assisted = serializers.BooleanField()
    runs = serializers.IntegerField()
    hidden = serializers.IntegerField(help_text="Cards left face down.")
    score = serializers.IntegerField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null until settled.")
    field = serializers.IntegerField(allow_null=True, help_text="The size of the final board.")
    points = serializers.IntegerField(allow_null=True)


class ProfileSerializer(Serializer[Any]):
    username = serializers.CharField()
    bot = serializers.BooleanField(help_text="The account is a program's.")
    joined = serializers.DateField()
    followed = serializers.BooleanField(help_text="By the caller.")
    streaks = StreaksSerializer()
    statistics = TallySerializer(many=True, help_text="With `friends` only in your own profile.")
    ratings = RatingHistorySerializer(many=True, help_text="On the ladder, by suit count.")
    results = DailyResultSerializer(many=True, help_text="The past year's dailies, oldest first.")


class PlayedGameSerializer(Serializer[Game]):
    id = serializers.CharField(source="public_id")
    kind = serializers.ChoiceField(KINDS)
    rules = serializers.ChoiceField(RULES, source="deal.rules")
    suits = serializers.ChoiceField(SUIT_COUNTS, source="deal.suits")
    status = serializers.ChoiceField(STATUSES)
    score = serializers.IntegerField()
    moves = serializers.IntegerField(source="seq")
    seconds = serializers.IntegerField()
    started_at = serializers.DateTimeField()
    sealed = serializers.BooleanField(source="deal.sealed", help_text="Its replay is not public.")
    challenge = serializers.CharField(source="result.entry.challenge.public_id", allow_null=True)
    date = serializers.DateField(source="result.entry.challenge.date", allow_null=True)
    rank = serializers.IntegerField(source="result.entry.placing.rank", allow_null=True)


class ShareSerializer(Serializer[Any]):
    text = serializers.CharField()


class ProfileView(PublicView):
    @route("Read a profile", ProfileSerializer)
    def get(self, request: Request, username: str) -> Response:
        profile = profile_of(find_player(username), account_or_none(request))
        return Response(ProfileSerializer(profile).data)


class HistoryView(PublicView):
    @route("List a player's games", listing_of(PlayedGameSerializer), query=PageQuerySerializer)
    def get(self, request: Request, username: str) -> Response:
        """All of your own. Of another player's, the ended dailies and ladder games."""
        history = history_of(Player(find_player(username)), viewer=player_of(request))
        return listed(request, PlayedGameSerializer, history, GAMES_PER_PAGE)


class FollowView(APIView):
    @route("Follow a player", NO_CONTENT)
    def put(self, request: Request, username: str) -> Response:
        try:
            follows.follow(account(request), find_player(username))
        except follows.CannotFollow as error:
            raise ValidationError(str(error)) from error
        return Response(status=204)

    @route("Stop following a player", NO_CONTENT)
    def delete(self, request: Request, username: str) -> Response:
        follows.unfollow(account(request), find_player(username))
        return Response(status=204)


class StatisticsView(PublicView):
    @route("My statistics", StatisticsSerializer)
    def get(self, request: Request) -> Response:
        """For guests too."""
        player = player_of(request)
        tallies = statistics_of(player, viewer=player)
        return Response(StatisticsSerializer({"results": tallies}).data)


class ShareView(APIView):
    @route("My result as text to share", ShareSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        game = own_game(player_of(request), game_id)
        entry = Entry.objects.filter(result__game=game, ended_at__isnull=False).first()
        if entry is None:
            raise NotFound("Only an ended game in a challenge has a result to share.")
        link = public_url(request, f"/challenges/{entry.challenge.public_id}/")
        return Response({"text": share_text(entry, link)})
