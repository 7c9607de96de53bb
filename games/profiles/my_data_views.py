"""The `me/` routes."""

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import logout
from django.core.exceptions import ValidationError as LockedOut
from django.http import Http404, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import PermissionDenied, Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import TokenSerializer
from accounts.authentication import account
from accounts.models import Token, User
from accounts.table_settings import SettingsSerializer, change_settings, with_defaults
from games.profiles import serializers
from games.profiles.actions import declare_bot, delete_account
from games.profiles.export import EXPORTS, export_of
from games.standings.streaks import streaks_of
from plumbing.api import validated
from plumbing.paging import PageQuerySerializer, listing

PAGE_SIZE = 100


def _me(user: User) -> Response:
    me = {"username": user.username, "bot": user.bot, "streak": streaks_of(user).current}
    return Response(serializers.MeSerializer(me).data)


class MeView(APIView):
    @extend_schema(summary="Who I am", responses=serializers.MeSerializer)
    def get(self, request: Request) -> Response:
        return _me(account(request))


class BotView(APIView):
    @extend_schema(
        summary="Declare that I am a bot", request=None, responses=serializers.MeSerializer
    )
    def post(self, request: Request) -> Response:
        """For good. 409 `already_ranked` after a first ranked or ladder game."""
        declare_bot(account(request))
        return _me(account(request))


class SettingsView(APIView):
    @extend_schema(summary="Read my table settings", responses=SettingsSerializer)
    def get(self, request: Request) -> Response:
        return Response(with_defaults(account(request).settings))

    @extend_schema(
        summary="Change my table settings", request=SettingsSerializer, responses=SettingsSerializer
    )
    def put(self, request: Request) -> Response:
        """Those left out stay as they are."""
        changes = validated(SettingsSerializer, request.data, partial=True)
        return Response(with_defaults(change_settings(account(request), changes)))


class FollowingView(APIView):
    @extend_schema(
        summary="List the players I follow",
        parameters=[PageQuerySerializer],
        responses=serializers.FollowingSerializer,
    )
    def get(self, request: Request) -> Response:
        follows = account(request).follows.order_by("followed__folded_name")
        names = follows.values_list("followed__username", flat=True)
        return Response(serializers.FollowingSerializer(listing(request, names, PAGE_SIZE)).data)


class ExportView(APIView):
    limits = {"GET": EXPORTS}

    @extend_schema(summary="Export my data", responses=dict)
    def get(self, request: Request) -> StreamingHttpResponse:
        """An unsettled challenge's game comes without its seed and cards."""
        return export_of(account(request))


class TokensView(APIView):
    @extend_schema(
        summary="List my tokens",
        parameters=[PageQuerySerializer],
        responses=serializers.TokenListSerializer,
    )
    def get(self, request: Request) -> Response:
        page = listing(request, account(request).tokens.order_by("-pk"), PAGE_SIZE)
        return Response(serializers.TokenListSerializer(page).data)

    @extend_schema(
        summary="Make a token",
        request=serializers.NewTokenSerializer,
        responses={201: TokenSerializer},
    )
    def post(self, request: Request) -> Response:
        """By session only, so that a leaked token cannot outlive its revocation."""
        if request.auth:
            raise PermissionDenied("A token cannot make tokens. Use auth/token/.", "needs_session")
        name = validated(serializers.NewTokenSerializer, request.data)["name"]
        key = Token.objects.issue(account(request), name)
        return Response(
            {"token": key}, status.HTTP_201_CREATED, headers={"Cache-Control": "no-store"}
        )


class TokenView(APIView):
    @extend_schema(summary="Revoke a token", responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        if not Token.objects.revoke(account(request), token_id):
            raise Http404("You have no such token.")
        return Response(status=status.HTTP_204_NO_CONTENT)


class DeleteAccountView(APIView):
    @extend_schema(
        summary="Delete my account", request=serializers.PasswordSerializer, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        """This cannot be undone. Ranked games stay on their boards without your name."""
        user = account(request)
        password = validated(serializers.PasswordSerializer, request.data)["password"]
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
        return Response(status=status.HTTP_204_NO_CONTENT)
