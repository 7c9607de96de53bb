"""Stored games and lines, position by position."""

import json
from collections.abc import Iterable

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import PublicView
from games.api.callers import player_of
from games.api.game_state import PositionSerializer
from games.api.limits import REPLAYS
from games.api.paging import StartQuerySerializer, listing_of, window
from games.api.routes import route
from games.challenges.access import find_challenge
from games.engine import GameState
from games.ladder.results import ended_ladder_game
from games.play import vault
from games.play.access import visible_game
from games.play.errors import NotFound
from games.play.history import line_frames
from games.play.players import Player
from games.results.models import HouseGame
from plumbing.lanes import LaneName
from plumbing.subprocesses import in_subprocess

FRAMES_PER_PAGE = 500


class FrameSerializer(PositionSerializer):
    action = serializers.CharField(allow_null=True, help_text="What led here; null at seq 0.")
    elapsed_ms = serializers.IntegerField(help_text="The game's clock at that action.")


FRAMES = listing_of(FrameSerializer)


def line_response(start: GameState, actions: Iterable[str]) -> Response:
    """For a line that nobody played. It fits on one page."""
    return Response({"results": in_subprocess(line_frames, start, actions), "next": None})


class PositionsView(PublicView):
    @route("Replay a game", FRAMES, query=StartQuerySerializer, limit=REPLAYS, lane=LaneName.HEAVY)
    def get(self, request: Request, game_id: str) -> HttpResponse:
        """The position at each `seq`, as the game's player saw it."""
        player = player_of(request)
        game = visible_game(player, game_id)
        seqs, more = window(request, game.seq + 1, FRAMES_PER_PAGE)
        page = f'{{"results":{vault.frames_of(game, player, seqs)},"next":{json.dumps(more)}}}'
        return HttpResponse(page, "application/json")


class SolutionView(PublicView):
    @route("Replay the solver's line", FRAMES, limit=REPLAYS, lane=LaneName.HEAVY)
    def get(self, request: Request, challenge_id: str) -> Response:
        """403 `sealed` until the challenge settles."""
        line = vault.line_of(find_challenge(challenge_id), player_of(request))
        return line_response(line.start(), line.actions)


class HouseGameView(PublicView):
    @route("Replay a house level's game", FRAMES, limit=REPLAYS, lane=LaneName.HEAVY)
    def get(self, request: Request, level: str, **ids: str) -> Response:
        """`novice`, `club`, `expert` or `master`, once the challenge or ladder game has ended."""
        player = player_of(request)
        line = vault.line_of(find_house_game(player, level, **ids), player)
        return line_response(line.start(), line.actions)


def find_house_game(
    viewer: Player, level: str, challenge_id: str = "", game_id: str = ""
) -> HouseGame:
    """On the deal of a challenge, or else of a ladder game."""
    if challenge_id:
        deal = find_challenge(challenge_id).deal
    else:
        deal = ended_ladder_game(visible_game(viewer, game_id)).deal
    vault.require(vault.may_know(deal, viewer))
    for house_game in deal.house_games.filter(level=level if level.isalpha() else ""):
        return house_game
    raise NotFound("No level of that name has played this deal.")
