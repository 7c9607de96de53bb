"""The routes for entering, reporting and appealing. Reviewers work in the admin, by session."""

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import account, account_or_none
from games.challenges.access import find_challenge
from games.fairplay import serializers
from games.fairplay.access import decisions_about
from games.fairplay.actions.reporting import appeal, report, report_league
from games.fairplay.actions.traces import Visit, enter_traced
from games.fairplay.models import Report
from games.leagues.access import find_league
from games.play.players import Player
from games.play.serializers import GameSerializer, describe
from plumbing.api import PublicView, validated
from plumbing.paging import PageQuerySerializer, listing

DECISIONS_PER_PAGE = 25


class PlayView(APIView):
    @extend_schema(
        summary="Start or resume my ranked game",
        request=None,
        responses={200: GameSerializer, 201: GameSerializer},
    )
    def post(self, request: Request, challenge_id: str) -> Response:
        """There is one attempt, and its clock starts now. 409 `closed` after `closes_at`."""
        user, visit = account(request), Visit.of(request)
        game, created = enter_traced(find_challenge(challenge_id), user, visit)
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        response = Response(describe(game, Player(user)), code)
        visit.remember(response)
        return response


class ReportView(APIView):
    @extend_schema(
        summary="Report a game", request=serializers.ReportSerializer, responses={204: None}
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Any game on a board. The reported player is not told who reported it."""
        body = validated(serializers.ReportSerializer, request.data)
        report(account(request), game_id, Report.Reason(body["reason"]), body["comment"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class LeagueReportView(PublicView):
    @extend_schema(
        summary="Report a league's name",
        request=serializers.CommentSerializer,
        responses={204: None},
    )
    def post(self, request: Request, league_id: str) -> Response:
        """For its members. Whoever gave the name is not told who reported it."""
        league = find_league(account_or_none(request), league_id)
        comment = validated(serializers.CommentSerializer, request.data)["comment"]
        report_league(account(request), league, comment)
        return Response(status=status.HTTP_204_NO_CONTENT)


class DecisionsView(APIView):
    @extend_schema(
        summary="List the decisions about me",
        parameters=[PageQuerySerializer],
        responses=serializers.DecisionListSerializer,
    )
    def get(self, request: Request) -> Response:
        page = listing(request, decisions_about(account(request)), DECISIONS_PER_PAGE)
        return Response(serializers.DecisionListSerializer(page).data)


class AppealView(APIView):
    @extend_schema(
        summary="Appeal a decision",
        request=serializers.AppealSerializer,
        responses={201: serializers.DecisionSerializer},
    )
    def post(self, request: Request, decision_id: str) -> Response:
        """Once for each decision."""
        text = validated(serializers.AppealSerializer, request.data)["text"]
        decision = appeal(account(request), decision_id, text)
        return Response(serializers.DecisionSerializer(decision).data, status.HTTP_201_CREATED)
