"""Reporting and appealing. Reviewers work in the admin, by session."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import account_or_none
from games.api.authentication import account
from games.api.base import PublicView, TextField, validated
from games.api.paging import ListingSerializer, PageQuerySerializer, listing
from games.fairplay.access import decisions_about
from games.fairplay.actions.reporting import appeal, report, report_league
from games.fairplay.models import Appeal, Report, Verdict
from games.fairplay.models.cases import MAX_APPEAL, MAX_COMMENT
from games.leagues.access import find_league

DECISIONS_PER_PAGE = 25


class CommentSerializer(serializers.Serializer[Any]):
    comment = TextField(max_length=MAX_COMMENT, allow_blank=True, default="")


class ReportSerializer(CommentSerializer):
    reason = serializers.ChoiceField(
        [Report.Reason.CHEATING.value, Report.Reason.USERNAME.value],
        default=Report.Reason.CHEATING.value,
    )


class AppealSerializer(serializers.Serializer[Any]):
    text = TextField(max_length=MAX_APPEAL)


class DecisionSerializer(serializers.Serializer[Verdict]):
    """What a player is told: never the evidence, the note or the reviewer."""

    id = serializers.CharField(source="public_id")
    kind = serializers.ChoiceField([kind.value for kind in Verdict.SANCTIONS])
    at = serializers.DateTimeField()
    games = serializers.SerializerMethodField(help_text="The ids of disqualified games.")
    reversed = serializers.BooleanField(source="is_reversed")
    appeal = serializers.ChoiceField(
        Appeal.Outcome.values, source="appeal.outcome", allow_null=True, help_text="Null if none."
    )

    def get_games(self, verdict: Verdict) -> list[str]:
        return [result.game.public_id for result in verdict.results.all()]


class DecisionListSerializer(ListingSerializer):
    results = DecisionSerializer(many=True)


class ReportView(APIView):
    @extend_schema(summary="Report a game", request=ReportSerializer, responses={204: None})
    def post(self, request: Request, game_id: str) -> Response:
        """Any game on a board. The reported player is not told who reported it."""
        body = validated(ReportSerializer, request.data)
        report(account(request), game_id, Report.Reason(body["reason"]), body["comment"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class LeagueReportView(PublicView):
    @extend_schema(
        summary="Report a league's name",
        request=CommentSerializer,
        responses={204: None},
    )
    def post(self, request: Request, league_id: str) -> Response:
        """For its members. Whoever gave the name is not told who reported it."""
        league = find_league(account_or_none(request), league_id)
        comment = validated(CommentSerializer, request.data)["comment"]
        report_league(account(request), league, comment)
        return Response(status=status.HTTP_204_NO_CONTENT)


class DecisionsView(APIView):
    @extend_schema(
        summary="List the decisions about me",
        parameters=[PageQuerySerializer],
        responses=DecisionListSerializer,
    )
    def get(self, request: Request) -> Response:
        page = listing(request, decisions_about(account(request)), DECISIONS_PER_PAGE)
        return Response(DecisionListSerializer(page).data)


class AppealView(APIView):
    @extend_schema(
        summary="Appeal a decision",
        request=AppealSerializer,
        responses={201: DecisionSerializer},
    )
    def post(self, request: Request, decision_id: str) -> Response:
        """Once for each decision."""
        text = validated(AppealSerializer, request.data)["text"]
        decision = appeal(account(request), decision_id, text)
        return Response(DecisionSerializer(decision).data, status.HTTP_201_CREATED)
