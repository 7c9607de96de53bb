"""The `games/{id}/review/` routes."""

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
from games.reviews.actions.asking import ask_for_review, check_reviewable
from games.reviews.models import Review
from games.reviews.serializers import ReviewSerializer
from plumbing.api import PublicView


def _review(request: Request, game_id: str) -> Review:
    player = Player.of(request)
    game = visible_game(player, game_id)
    check_reviewable(game, player)
    try:
        return game.review
    except Review.DoesNotExist:
        raise Http404("Nobody has asked for a review of this game.") from None


class ReviewView(PublicView):
    @extend_schema(summary="Read a game's review", responses=ReviewSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(ReviewSerializer(_review(request, game_id)).data)

    @extend_schema(
        summary="Ask for a review",
        request=None,
        responses={200: ReviewSerializer, 202: ReviewSerializer},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """For an ended practice game, or a game in a settled challenge. 202 until it is done."""
        game = visible_game(Player.of(request), game_id)
        review = ask_for_review(Player.admit(request), game)
        code = status.HTTP_200_OK if review.finished_at else status.HTTP_202_ACCEPTED
        return Response(ReviewSerializer(review).data, code)


class ReviewLineView(PublicView):
    limits = {"GET": REPLAYS}

    @extend_schema(summary="Replay a review's winning line", responses=FramePageSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Starts at the last winnable position."""
        review = _review(request, game_id)
        if review.game is None or review.last_winnable is None:
            raise Http404("This review has no winning line.")
        seq = review.last_winnable
        [start] = moments_of(review.game, Player.of(request), range(seq, seq + 1))
        return Response({"results": line_frames(start.state, review.line.split()), "next": None})
