"""The `me/` routes."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import logout
from django.core.exceptions import ValidationError as LockedOut
from django.http import StreamingHttpResponse
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied, Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.models import Token, User
from games.api.auth import TokenSerializer
from games.api.authentication import account
from games.api.base import TextField, validated
from games.api.export import export_of
from games.api.limits import EXPORTS
from games.api.paging import ListingSerializer, PageQuerySerializer, listed, listing, listing_of
from games.api.routes import NO_CONTENT, route
from games.play.errors import NotFound
from games.profiles.actions import declare_bot, delete_account
from games.standings.streaks import streaks_of
from plumbing.lanes import LaneName

PAGE_SIZE = 100


class MeSerializer(Serializer[Any]):
    username = serializers.CharField()
    bot = serializers.BooleanField(help_text="The account is a program's.")
    streak = serializers.IntegerField(help_text="The length of the current streak.")


class FollowingSerializer(ListingSerializer):
    results = serializers.ListField(child=serializers.CharField(), help_text="Usernames.")


class NewTokenSerializer(Serializer[Any]):
    name = TextField(max_length=60, allow_blank=True, default="")


class ListedTokenSerializer(Serializer[Any]):
    id = serializers.CharField(source="public_id")
    name = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()


class PasswordSerializer(Serializer[Any]):
    password = TextField(max_length=1000, trim_whitespace=False)


def _me(user: User) -> Response:
    me = {"username": user.username, "bot": user.bot, "streak": streaks_of(user).current}
    return Response(MeSerializer(me).data)


class MeView(APIView):
    @route("Who I am", MeSerializer)
    def get(self, request: Request) -> Response:
        return _me(account(request))


class BotView(APIView):
    @route("Declare that I am a bot", MeSerializer)
    def post(self, request: Request) -> Response:
        """For good. 409 `already_ranked` after a first ranked or ladder game."""
        declare_bot(account(request))
        return _me(account(request))


class FollowingView(APIView):
    @route("List the players I follow", FollowingSerializer, query=PageQuerySerializer)
    def get(self, request: Request) -> Response:
        follows = account(request).follows.order_by("followed__folded_name")
        names = follows.values_list("followed__username", flat=True)
        return Response(FollowingSerializer(listing(request, names, PAGE_SIZE)).data)


class ExportView(APIView):
    @route("Export my data", dict, limit=EXPORTS, lane=LaneName.HEAVY)
    def get(self, request: Request) -> StreamingHttpResponse:
        """An unsettled challenge's game comes without its seed and cards."""
        return export_of(account(request))


class TokensView(APIView):
    @route("List my tokens", listing_of(ListedTokenSerializer), query=PageQuerySerializer)
    def get(self, request: Request) -> Response:
        return listed(
            request, ListedTokenSerializer, account(request).tokens.order_by("-pk"), PAGE_SIZE
        )

    @route("Make a token", {201: TokenSerializer}, body=NewTokenSerializer)
    def post(self, request: Request) -> Response:
        """By session only, so that a leaked token cannot outlive its revocation."""
        if request.auth:
            raise PermissionDenied("A token cannot make tokens. Use auth/token/.", "needs_session")
        name = validated(NewTokenSerializer, request.data)["name"]
        key = Token.objects.issue(account(request), name)
        return Response({"token": key}, 201, headers={"Cache-Control": "no-store"})


class TokenView(APIView):
    @route("Revoke a token", NO_CONTENT)
    def delete(self, request: Request, token_id: str) -> Response:
        if not Token.objects.revoke(account(request), token_id):
            raise NotFound("You have no such token.")
        return Response(status=204)


class DeleteAccountView(APIView):
    @route("Delete my account", NO_CONTENT, body=PasswordSerializer, lane=LaneName.PASSWORDS)
    def post(self, request: Request) -> Response:
        """This cannot be undone. Ranked games stay on their boards without your name."""
        user = account(request)
        password = validated(PasswordSerializer, request.data)["password"]
        try:
            # Through the log-in's own check, so that guesses here count toward its lock-out.
            proven = get_adapter().authenticate(
                request._request, username=user.username, password=password
            )
        except LockedOut as error:
            raise Throttled(
                settings.SPIDER_ACCOUNT_LIMIT_WINDOW, "Too many wrong passwords."
            ) from error
        if proven != user:
            raise PermissionDenied("That password is wrong.", "wrong_password")
        delete_account(user)
        logout(request._request)
        return Response(status=204)
