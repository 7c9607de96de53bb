"""The `players/` routes, statistics and sharing."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import follows
from accounts.authentication import account, account_or_none
from games.challenges.models import Entry
from games.play.access import own_game
from games.play.players import Player
from games.profiles import serializers
from games.profiles.profile import find_player, history_of, profile_of
from games.profiles.sharing import share_text
from games.profiles.statistics import statistics_of
from plumbing.addresses import public_url
from plumbing.api import PublicView
from plumbing.paging import PageQuerySerializer, listing

GAMES_PER_PAGE = 25


class ProfileView(PublicView):
    @extend_schema(summary="Read a profile", responses=serializers.ProfileSerializer)
    def get(self, request: Request, username: str) -> Response:
        profile = profile_of(find_player(username), account_or_none(request))
        return Response(serializers.ProfileSerializer(profile).data)


class HistoryView(PublicView):
    @extend_schema(
        summary="List a player's games",
        parameters=[PageQuerySerializer],
        responses=serializers.HistorySerializer,
    )
    def get(self, request: Request, username: str) -> Response:
        """All of your own. Of another player's, the ended dailies and ladder games."""
        history = history_of(Player(find_player(username)), viewer=Player.of(request))
        page = listing(request, history, GAMES_PER_PAGE)
        return Response(serializers.HistorySerializer(page).data)


class FollowView(APIView):
    @extend_schema(summary="Follow a player", request=None, responses={204: None})
    def put(self, request: Request, username: str) -> Response:
        try:
            follows.follow(account(request), find_player(username))
        except follows.CannotFollow as error:
            raise ValidationError(str(error)) from error
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(summary="Stop following a player", responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        follows.unfollow(account(request), find_player(username))
        return Response(status=status.HTTP_204_NO_CONTENT)


class StatisticsView(PublicView):
    @extend_schema(summary="My statistics", responses=serializers.StatisticsSerializer)
    def get(self, request: Request) -> Response:
        """For guests too."""
        player = Player.of(request)
        tallies = statistics_of(player, viewer=player)
        return Response(serializers.StatisticsSerializer({"results": tallies}).data)


class ShareView(APIView):
    @extend_schema(summary="My result as text to share", responses=serializers.ShareSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        game = own_game(Player.of(request), game_id)
        entry = Entry.objects.filter(game=game, ended_at__isnull=False).first()
        if entry is None or entry.challenge is None:
            raise Http404("Only an ended game in a challenge has a result to share.")
        link = public_url(request, f"/challenges/{entry.challenge.public_id}/")
        return Response({"text": share_text(entry, entry.challenge, link)})
