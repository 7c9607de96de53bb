"""The `leagues/` routes. Those about one league need no log-in, so that a visitor too gets 404."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import signup
from accounts.authentication import account_or_none
from games.api.authentication import account
from games.api.base import PublicView, TextField, TitleField, validated
from games.api.paging import ListingSerializer, PageQuerySerializer, listing
from games.engine import SUIT_COUNTS
from games.leagues.access import find_league, leagues_of, own_league, signup_deadline
from games.leagues.actions import managing, membership
from games.leagues.models import MAX_LEAGUES, SEASONS, League
from plumbing.addresses import public_url

_OWNERS = "Null for all but the owner."


class LeagueNameSerializer(serializers.Serializer[Any]):
    name = TitleField()


class NewLeagueSerializer(LeagueNameSerializer):
    suits = serializers.ListField(
        child=serializers.ChoiceField(SUIT_COUNTS),
        allow_empty=False,
        max_length=len(SUIT_COUNTS),
        default=list(SUIT_COUNTS),
        help_text="The suit counts whose dailies count.",
    )
    season = serializers.ChoiceField(SEASONS, default=SEASONS[0])


class JoinSerializer(serializers.Serializer[Any]):
    invite = TextField(help_text="The code that ends the league's link.")


class MemberSerializer(serializers.Serializer[Any]):
    username = TextField(max_length=200)


class LeagueSerializer(serializers.Serializer[League]):
    """Needs the `request` in its context."""

    id = serializers.CharField(source="public_id")
    name = serializers.CharField()
    suits = serializers.ListField(child=serializers.ChoiceField(SUIT_COUNTS))
    season = serializers.ChoiceField(SEASONS)
    started_on = serializers.DateField()
    owner = serializers.CharField(source="owner.username")
    invite = serializers.SerializerMethodField(help_text=f"For `leagues/join/`. {_OWNERS}")
    link = serializers.SerializerMethodField(help_text=f"The page that joins it. {_OWNERS}")
    feed = serializers.SerializerMethodField(help_text=f"Its secret Atom feed. {_OWNERS}")
    signup_until = serializers.SerializerMethodField(
        help_text=f"Where sign-up is by invite, until when the link is one, if it is. {_OWNERS}"
    )

    def get_signup_until(self, league: League) -> datetime | None:
        return signup_deadline(league) if self._is_owner(league) and signup.needs_invite() else None

    def get_invite(self, league: League) -> str | None:
        return league.invite if self._is_owner(league) else None

    def get_link(self, league: League) -> str | None:
        return self._address(league, "join-league", league.invite)

    def get_feed(self, league: League) -> str | None:
        return self._address(league, "league-feed", league.feed_key)

    def _address(self, league: League, route: str, secret: str) -> str | None:
        path = reverse(route, args=[secret])
        return public_url(self.context["request"], path) if self._is_owner(league) else None

    def _is_owner(self, league: League) -> bool:
        return bool(league.owner == self.context["request"].user)


class LeagueListSerializer(ListingSerializer):
    results = LeagueSerializer(many=True)


def _answer(request: Request, league: League, code: int = status.HTTP_200_OK) -> Response:
    return Response(LeagueSerializer(league, context={"request": request}).data, code)


class LeaguesView(APIView):
    @extend_schema(
        operation_id="leagues_mine",
        summary="List my leagues",
        parameters=[PageQuerySerializer],
        responses=LeagueListSerializer,
    )
    def get(self, request: Request) -> Response:
        page = listing(request, leagues_of(account(request)), MAX_LEAGUES)
        return Response(LeagueListSerializer(page, context={"request": request}).data)

    @extend_schema(
        summary="Start a league",
        request=NewLeagueSerializer,
        responses={201: LeagueSerializer},
    )
    def post(self, request: Request) -> Response:
        """Its suits and its kind of season are fixed for good."""
        terms = validated(NewLeagueSerializer, request.data)
        league = membership.start_league(account(request), **terms)
        return _answer(request, league, status.HTTP_201_CREATED)


class JoinView(APIView):
    @extend_schema(summary="Join a league", request=JoinSerializer, responses=LeagueSerializer)
    def post(self, request: Request) -> Response:
        """Safe to repeat. Refusals: 403 `removed`, 409 `league_full` and 409 `league_limit`."""
        invite = validated(JoinSerializer, request.data)["invite"]
        league, _ = membership.join(account(request), invite)
        return _answer(request, league)


class LeagueView(PublicView):
    @extend_schema(summary="Read a league", responses=LeagueSerializer)
    def get(self, request: Request, league_id: str) -> Response:
        return _answer(request, find_league(account_or_none(request), league_id))

    @extend_schema(summary="Close my league", responses={204: None})
    def delete(self, request: Request, league_id: str) -> Response:
        """Its tables and champions go for good."""
        managing.close(own_league(account_or_none(request), league_id), account(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class LeaveView(PublicView):
    @extend_schema(summary="Leave a league", request=None, responses={204: None})
    def post(self, request: Request, league_id: str) -> Response:
        """An owner's league passes to the member of longest standing, or closes if it is empty."""
        membership.leave(find_league(account_or_none(request), league_id), account(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class RenameView(PublicView):
    @extend_schema(
        summary="Rename my league", request=LeagueNameSerializer, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: str) -> Response:
        league = own_league(account_or_none(request), league_id)
        name = validated(LeagueNameSerializer, request.data)["name"]
        return _answer(request, managing.rename(league, account(request), name))


class RenewInviteView(PublicView):
    @extend_schema(summary="Renew my league's link", request=None, responses=LeagueSerializer)
    def post(self, request: Request, league_id: str) -> Response:
        """The old one admits nobody. The new one admits even those who were removed."""
        league = own_league(account_or_none(request), league_id)
        return _answer(request, managing.renew_invite(league, account(request)))


class RenewFeedView(PublicView):
    @extend_schema(
        summary="Renew the address of my league's feed", request=None, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: str) -> Response:
        league = own_league(account_or_none(request), league_id)
        return _answer(request, managing.renew_feed(league, account(request)))


class RemoveView(PublicView):
    @extend_schema(
        summary="Remove a member of my league", request=MemberSerializer, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: str) -> Response:
        """The league gets a new `link` and `feed`. `renew-invite/` lets them join again."""
        league = own_league(account_or_none(request), league_id)
        username = validated(MemberSerializer, request.data)["username"]
        return _answer(request, managing.remove(league, account(request), username))


class HandOverView(PublicView):
    @extend_schema(
        summary="Hand my league over to a member",
        request=MemberSerializer,
        responses=LeagueSerializer,
    )
    def post(self, request: Request, league_id: str) -> Response:
        league = own_league(account_or_none(request), league_id)
        username = validated(MemberSerializer, request.data)["username"]
        return _answer(request, managing.hand_over(league, account(request), username))
