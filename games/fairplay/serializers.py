from typing import Any

from rest_framework import serializers

from games.fairplay.models import Appeal, Report, Verdict
from games.fairplay.models.cases import MAX_APPEAL, MAX_COMMENT
from plumbing.api import TextField
from plumbing.paging import ListingSerializer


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
        return [entry.game.public_id for entry in verdict.entries.all()]


class DecisionListSerializer(ListingSerializer):
    results = DecisionSerializer(many=True)
