from typing import Any

from rest_framework import serializers

from games.reviews.models import LookBack

STATUSES = ["queued", "running", "done"]


class StretchSerializer(serializers.Serializer[Any]):
    first = serializers.IntegerField(help_text="The seq of its first position.")
    last = serializers.IntegerField(help_text="The seq of its last position.")
    verdict = serializers.ChoiceField(["winnable", "lost", "unknown"])


class LookBackSerializer(serializers.Serializer[LookBack]):
    status = serializers.ChoiceField(STATUSES)
    progress = serializers.FloatField(help_text="From 0 to 1.")


class ReviewSerializer(LookBackSerializer):
    verdicts = StretchSerializer(many=True, help_text="Empty until done.")
    last_winnable = serializers.IntegerField(
        allow_null=True, help_text="The last seq from which a win was found."
    )
    line = serializers.CharField(allow_blank=True, help_text="The actions that win from there.")


class MomentSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(help_text="Of the position in which the choice was made.")
    played = serializers.CharField(help_text="The action played there.")
    better = serializers.CharField(help_text="Master's actions instead, up to the next new card.")
    cost = serializers.FloatField(help_text="The chance of winning that was given up, 0 to 1.")
    reason = serializers.CharField(help_text="What the better plan does, as a sentence.")


class CoachingSerializer(LookBackSerializer):
    """Its lists are empty until it is done."""

    chances = serializers.ListField(
        child=serializers.FloatField(), help_text="Master's chance of winning, for each seq."
    )
    luck = serializers.ListField(
        child=serializers.FloatField(),
        help_text="For each seq, how much the cards just shown changed that chance.",
    )
    stood = serializers.ListField(
        child=serializers.IntegerField(), help_text="The seqs that no undo took back."
    )
    moments = MomentSerializer(many=True, help_text="Up to three, the dearest first.")
