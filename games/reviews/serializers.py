from typing import Any

from rest_framework import serializers

from games.reviews.models import Review


class StretchSerializer(serializers.Serializer[Any]):
    first = serializers.IntegerField(help_text="The seq of its first position.")
    last = serializers.IntegerField(help_text="The seq of its last position.")
    verdict = serializers.ChoiceField(["winnable", "lost", "unknown"])


class ReviewSerializer(serializers.Serializer[Review]):
    status = serializers.ChoiceField(["queued", "running", "done"])
    progress = serializers.FloatField(help_text="From 0 to 1.")
    verdicts = StretchSerializer(many=True, help_text="Empty until done.")
    last_winnable = serializers.IntegerField(
        allow_null=True, help_text="The last seq from which a win was found."
    )
    line = serializers.CharField(allow_blank=True, help_text="The actions that win from there.")
