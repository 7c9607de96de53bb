"""The `games/{id}/coaching/` and `games/{id}/review/` routes."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView
from games.api.callers import player_of, player_or_new_guest
from games.api.limits import REPLAYS
from games.api.progress import THEMES
from games.api.replays import FRAMES, line_response
from games.api.routes import route
from games.play.access import visible_game
from games.play.errors import NotFound
from games.play.vault import moves_of, replay_steps_of
from games.reviews.actions.requesting import ask_for, check_allowed
from games.reviews.models import AnyAnalysis, Coaching, RequestedAnalysis, Review
from games.reviews.moments import moments_of
from plumbing.lanes import LaneName

REVIEW_STATUSES = ["queued", "running", "done"]


class StretchSerializer(Serializer[Any]):
    first = serializers.IntegerField(help_text="The seq of its first position.")
    last = serializers.IntegerField(help_text="The seq of its last position.")
    verdict = serializers.ChoiceField(["winnable", "lost", "unknown"])


class AnalysisSerializer(Serializer[RequestedAnalysis]):
    status = serializers.ChoiceField(REVIEW_STATUSES)
    progress = serializers.FloatField(help_text="From 0 to 1.")


class ReviewSerializer(AnalysisSerializer):
    verdicts = StretchSerializer(many=True, help_text="Empty until done.")
    last_winnable = serializers.IntegerField(
        allow_null=True, help_text="The last seq from which a win was found."
    )
    line = serializers.CharField(allow_blank=True, help_text="The actions that win from there.")


class PlayedSerializer(Serializer[Any]):
    seq = serializers.IntegerField(help_text="Of the position in which the choice was made.")
    played = serializers.CharField(help_text="The action played there.")


class MomentSerializer(PlayedSerializer):
    better = serializers.CharField(
        help_text="The coach's actions instead, up to the next new card."
    )
    line = serializers.CharField(help_text="The player's own, from `played` up to a new card.")
    cost = serializers.FloatField(help_text="`chances[seq] - chances[seq + 1] + luck[seq + 1]`.")
    theme = serializers.ChoiceField(THEMES)
    reason = serializers.CharField(help_text="How `better` ends better than `line`.")
    advice = serializers.CharField(help_text="A sentence for the theme.")
    columns = serializers.ListField(
        child=serializers.IntegerField(), help_text="Where the gain can be seen, from 0."
    )


class CoachingSerializer(AnalysisSerializer):
    """Its lists are empty until it is done."""

    chances = serializers.ListField(
        child=serializers.FloatField(), help_text="The coach's chance of winning, for each seq."
    )
    luck = serializers.ListField(
        child=serializers.FloatField(),
        help_text="For each seq, how much the cards just shown changed that chance.",
    )
    stood = serializers.ListField(
        child=serializers.IntegerField(), help_text="The seqs that no undo took back."
    )
    moments = serializers.SerializerMethodField(help_text="Up to three, the dearest first.")
    best_move = serializers.SerializerMethodField(help_text="It gained most over the obvious one.")
    accuracy = serializers.IntegerField(
        source="game.grade.accuracy", allow_null=True, help_text="As in `accuracy/`."
    )
    overall_luck = serializers.IntegerField(
        source="game.grade.luck", allow_null=True, help_text="The `luck` of `accuracy/`."
    )

    @extend_schema_field(PlayedSerializer(allow_null=True))
    def get_best_move(self, coaching: Coaching) -> object:
        if coaching.game is None or (seq := coaching.best_move) is None:
            return None
        [move] = moves_of(coaching.game, self.context["viewer"], range(seq, seq + 1))
        return {"seq": seq, "played": move.action}

    @extend_schema_field(MomentSerializer(many=True))
    def get_moments(self, coaching: Coaching) -> object:
        return MomentSerializer(moments_of(coaching, self.context["viewer"]), many=True).data


def _find(kind: type[AnyAnalysis], request: Request, game_id: str) -> AnyAnalysis:
    player = player_of(request)
    game = visible_game(player, game_id)
    check_allowed(kind, game, player)
    for found in kind.objects.filter(game=game):
        return found
    raise NotFound("Nobody has asked for this yet. A POST asks.")


def _ask(
    kind: type[RequestedAnalysis],
    serializer: type[AnalysisSerializer],
    request: Request,
    game_id: str,
) -> Response:
    game = visible_game(player_of(request), game_id)
    asked = ask_for(kind, player_or_new_guest(request), game)
    code = 200 if asked.finished_at else 202
    return Response(serializer(asked, context={"viewer": player_of(request)}).data, code)


class CoachingView(PublicView):
    @route("Read a game's coaching", CoachingSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        coaching, context = _find(Coaching, request, game_id), {"viewer": player_of(request)}
        return Response(CoachingSerializer(coaching, context=context).data)

    @route("Ask for coaching", {200: CoachingSerializer, 202: CoachingSerializer})
    def post(self, request: Request, game_id: str) -> Response:
        """For any ended game that the caller may watch, sealed or not. 202 until it is done."""
        return _ask(Coaching, CoachingSerializer, request, game_id)


class ReviewView(PublicView):
    @route("Read a game's review", ReviewSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(ReviewSerializer(_find(Review, request, game_id)).data)

    @route("Ask for a review", {200: ReviewSerializer, 202: ReviewSerializer})
    def post(self, request: Request, game_id: str) -> Response:
        """For an ended game whose deal is no longer sealed. 202 until it is done."""
        return _ask(Review, ReviewSerializer, request, game_id)


class ReviewLineView(PublicView):
    @route("Replay a review's winning line", FRAMES, limit=REPLAYS, lane=LaneName.HEAVY)
    def get(self, request: Request, game_id: str) -> Response:
        """Starts at the last winnable position."""
        review = _find(Review, request, game_id)
        if review.game is None or review.last_winnable is None:
            raise NotFound("This review has no winning line.")
        seq = review.last_winnable
        [start] = replay_steps_of(review.game, player_of(request), range(seq, seq + 1))
        return line_response(start.state, review.line.split())
