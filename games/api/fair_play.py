"""Reporting and appealing. Reviewers work in the admin, by session."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.authentication import account_or_none
from games.api.authentication import account
from games.api.base import PublicView, TextField, validated
from games.api.paging import PageQuerySerializer, listed, listing_of
from games.api.routes import NO_CONTENT, route
from games.fairplay.access import decisions_about
from games.fairplay.actions.reporting import appeal, report, report_league
from games.fairplay.models import Appeal, Report, Verdict
from games.fairplay.models.cases import MAX_APPEAL, MAX_COMMENT
from games.leagues.access import find_league

DECISIONS_PER_PAGE = 25


class CommentSerializer(Serializer[Any]):
    comment = TextField(max_length=MAX_COMMENT, allow_blank=True, default="")


class ReportSerializer(CommentSerializer):
    reason = serializers.ChoiceField(
        [Report.Reason.CHEATING.value, Report.Reason.USERNAME.value],
        default=Report.Reason.CHEATING.value,
    )


class AppealSerializer(Serializer[Any]):
    text = TextField(max_length=MAX_APPEAL)


class DecisionSerializer(Serializer[Verdict]):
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


class ReportView(APIView):
    @route("Report a game", NO_CONTENT, body=ReportSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Any game on a board or the ladder. Its player is not told who reported it."""
        body = validated(ReportSerializer, request.data)
        report(account(request), game_id, Report.Reason(body["reason"]), body["comment"])
        return Response(status=204)


class LeagueReportView(PublicView):
    @route("Report a league's name", NO_CONTENT, body=CommentSerializer)
    def post(self, request: Request, league_id: str) -> Response:
        """For its members. Whoever gave the name is not told who reported it."""
        league = find_league(account_or_none(request), league_id)
        comment = validated(CommentSerializer, request.data)["comment"]
        report_league(account(request), league, comment)
        return Response(status=204)


class DecisionsView(APIView):
    @route("List the decisions about me", listing_of(DecisionSerializer), query=PageQuerySerializer)
    def get(self, request: Request) -> Response:
        return listed(
            request, DecisionSerializer, decisions_about(account(request)), DECISIONS_PER_PAGE
        )


class AppealView(APIView):
    @route("Appeal a decision", {201: DecisionSerializer}, body=AppealSerializer)
    def post(self, request: Request, decision_id: str) -> Response:
        """Once for each decision."""
        text = validated(AppealSerializer, request.data)["text"]
        decision = appeal(account(request), decision_id, text)
        return Response(DecisionSerializer(decision).data, 201)
