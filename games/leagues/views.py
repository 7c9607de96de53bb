"""The `leagues/` routes. Those about one league need no log-in, so that a visitor too gets 404."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import account, account_or_none
from games.challenges.dailies import today
from games.leagues.access import find_league, leagues_of, own_league
from games.leagues.actions import membership, running
from games.leagues.models import MAX_LEAGUES, MAX_MEMBERS, League
from games.leagues.serializers import (
    JoinSerializer,
    LeagueListSerializer,
    LeagueNameSerializer,
    LeagueSerializer,
    LeagueTableSerializer,
    MemberSerializer,
    NewLeagueSerializer,
    TableQuerySerializer,
)
from games.leagues.spreadsheet import spreadsheet_of
from games.leagues.table import SeasonTable, name_of
from games.standings.serializers import DateQuerySerializer
from plumbing.api import PublicView, validated
from plumbing.paging import PageQuerySerializer, listing


def _answer(request: Request, league: League, code: int = status.HTTP_200_OK) -> Response:
    return Response(LeagueSerializer(league, context={"request": request}).data, code)


def _table(request: Request, league_id: str) -> SeasonTable:
    league = find_league(account_or_none(request), league_id)
    day = validated(DateQuerySerializer, request.query_params).get("date")
    return SeasonTable(league, day or today())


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
        running.close(own_league(account_or_none(request), league_id), account(request))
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
        return _answer(request, running.rename(league, account(request), name))


class RenewInviteView(PublicView):
    @extend_schema(summary="Renew my league's link", request=None, responses=LeagueSerializer)
    def post(self, request: Request, league_id: str) -> Response:
        """The old one admits nobody. The new one admits even those who were removed."""
        league = own_league(account_or_none(request), league_id)
        return _answer(request, running.renew_invite(league, account(request)))


class RenewFeedView(PublicView):
    @extend_schema(
        summary="Renew the address of my league's feed", request=None, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: str) -> Response:
        league = own_league(account_or_none(request), league_id)
        return _answer(request, running.renew_feed(league, account(request)))


class RemoveView(PublicView):
    @extend_schema(
        summary="Remove a member of my league", request=MemberSerializer, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: str) -> Response:
        """The league gets a new `link` and `feed`. `renew-invite/` lets them join again."""
        league = own_league(account_or_none(request), league_id)
        username = validated(MemberSerializer, request.data)["username"]
        return _answer(request, running.remove(league, account(request), username))


class HandOverView(PublicView):
    @extend_schema(
        summary="Hand my league over to a member",
        request=MemberSerializer,
        responses=LeagueSerializer,
    )
    def post(self, request: Request, league_id: str) -> Response:
        league = own_league(account_or_none(request), league_id)
        username = validated(MemberSerializer, request.data)["username"]
        return _answer(request, running.hand_over(league, account(request), username))


class TableView(PublicView):
    @extend_schema(
        summary="Read a league's table",
        parameters=[TableQuerySerializer],
        responses=LeagueTableSerializer,
    )
    def get(self, request: Request, league_id: str) -> Response:
        """Every member, on one page. Dailies that have not settled count provisionally."""
        table = _table(request, league_id)
        about = {"starts": table.starts, "ends": table.ends, "finished": table.is_finished}
        champion = name_of(table.champion) if table.champion else None
        return Response({**about, "champion": champion, **table.answer(request, MAX_MEMBERS)})


class SpreadsheetView(PublicView):
    @extend_schema(
        operation_id="leagues_table_csv",
        summary="Download a league's table",
        parameters=[DateQuerySerializer],
        responses={(200, "text/csv"): str},
    )
    def get(self, request: Request, league_id: str) -> HttpResponse:
        return spreadsheet_of(_table(request, league_id))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client may accept only CSV. Refusals are JSON all the same.
        return super().perform_content_negotiation(request, force=True)
