"""The routes for reports, decisions and appeals. Reviewers work in the admin, by session."""

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.fairplay import actions, serializers
from games.fairplay.models import Report
from games.play.requests import PageQuerySerializer, Slice, account, page_number, validated

DECISIONS_PER_PAGE = 25


class ReportView(APIView):
    @extend_schema(
        summary="Report a game", request=serializers.ReportSerializer, responses={204: None}
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Any game on a board. The reported player is not told who reported it."""
        body = validated(serializers.ReportSerializer, request.data)
        actions.report(account(request), game_id, Report.Reason(body["reason"]), body["comment"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class DecisionsView(APIView):
    @extend_schema(
        summary="List the decisions about me",
        parameters=[PageQuerySerializer],
        responses=serializers.DecisionListSerializer,
    )
    def get(self, request: Request) -> Response:
        decisions = actions.decisions_about(account(request))
        found = Slice.of(decisions, page_number(request), DECISIONS_PER_PAGE)
        page = {"results": found.rows, "next": found.next_link(request)}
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
        decision = actions.appeal(account(request), decision_id, text)
        return Response(serializers.DecisionSerializer(decision).data, status.HTTP_201_CREATED)
