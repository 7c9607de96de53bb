"""The `games/{id}/coaching/` and `games/{id}/review/` routes."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from games.play.access import visible_game
from games.play.history import line_frames
from games.play.limits import REPLAYS
from games.play.players import Player
from games.play.serializers import FramePageSerializer
from games.play.vault import moments_of
from games.reviews.actions.asking import ask_for, check_allowed
from games.reviews.models import Coaching, Look, LookBack, Review
from games.reviews.serializers import CoachingSerializer, LookBackSerializer, ReviewSerializer
from plumbing.api import PublicView


def _find(kind: type[Look], request: Request, game_id: str) -> Look:
    player = Player.of(request)
    game = visible_game(player, game_id)
    check_allowed(kind, game, player)
    for found in kind.objects.filter(game=game):
        return found
    raise Http404("Nobody has asked for this yet. A POST asks.")


def _ask(
    kind: type[LookBack], serializer: type[LookBackSerializer], request: Request, game_id: str
) -> Response:
    game = visible_game(Player.of(request), game_id)
    asked = ask_for(kind, Player.admit(request), game)
    code = status.HTTP_200_OK if asked.finished_at else status.HTTP_202_ACCEPTED
    return Response(serializer(asked).data, code)


class CoachingView(PublicView):
    @extend_schema(summary="Read a game's coaching", responses=CoachingSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(CoachingSerializer(_find(Coaching, request, game_id)).data)

    @extend_schema(
        summary="Ask for coaching",
        request=None,
        responses={200: CoachingSerializer, 202: CoachingSerializer},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """For any ended game that the caller may watch, sealed or not. 202 until it is done."""
        return _ask(Coaching, CoachingSerializer, request, game_id)


class ReviewView(PublicView):
    @extend_schema(summary="Read a game's review", responses=ReviewSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(ReviewSerializer(_find(Review, request, game_id)).data)

    @extend_schema(
        summary="Ask for a review",
        request=None,
        responses={200: ReviewSerializer, 202: ReviewSerializer},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """For an ended practice game, or a game in a settled challenge. 202 until it is done."""
        return _ask(Review, ReviewSerializer, request, game_id)


class ReviewLineView(PublicView):
    limits = {"GET": REPLAYS}

    @extend_schema(summary="Replay a review's winning line", responses=FramePageSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Starts at the last winnable position."""
        review = _find(Review, request, game_id)
        if review.game is None or review.last_winnable is None:
            raise Http404("This review has no winning line.")
        seq = review.last_winnable
        [start] = moments_of(review.game, Player.of(request), range(seq, seq + 1))
        return Response({"results": line_frames(start.state, review.line.split()), "next": None})
