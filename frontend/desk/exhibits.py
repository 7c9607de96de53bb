"""What the case page fetches about the game on show."""

from datetime import timedelta
from itertools import pairwise

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from frontend.desk.access import readable_game
from games.engine import SpiderError, position
from games.engine.rules import COLUMNS
from games.fairplay.assessing import log_of
from games.fairplay.cases import thresholds
from games.fairplay.signals.foresight import weigh
from games.play.errors import NoSuchPosition, Sealed
from games.play.history import Moment, moments
from games.play.models import Game

FRAMES_PER_PAGE = 200


@require_safe
def charts(request: HttpRequest, case_id: int, game_id: str) -> JsonResponse:
    """Numbers by seq that name no card and no move, so a sealed game has them too."""
    log = log_of(readable_game(request, case_id, game_id))
    times = [0.0, *(turn.at for turn in log.turns)]
    evidence = weigh(log.opening, (turn.action for turn in log.turns))
    return JsonResponse(
        {
            "seconds": [0, *(round(after - before, 2) for before, after in pairwise(times))],
            "foresight": [round(value, 2) for value in evidence.by_seq],
            "signal": thresholds().foresight,
            "overwhelming": thresholds().foresight_overwhelming,
        }
    )


@require_safe
def frames(request: HttpRequest, case_id: int, game_id: str) -> JsonResponse:
    """A page of the replay, hidden cards included."""
    game = readable_game(request, case_id, game_id)
    if game.deal.sealed:
        return _refuse(Sealed(), 403)
    text = request.GET.get("start", "0")
    if text not in map(str, range(game.seq + 1)):
        return _refuse(NoSuchPosition(f"start must be from 0 to {game.seq}."), 400)
    start = int(text)
    page = moments(game, start + FRAMES_PER_PAGE - 1)
    return JsonResponse({"results": [_frame(game, m) for m in page if m.state.seq >= start]})


def _frame(game: Game, moment: Moment) -> dict[str, object]:
    table = moment.state.table
    return {
        **position(moment.state),
        "action": moment.action,
        "elapsed_ms": (moment.at - game.started_at) // timedelta(milliseconds=1),
        "face_down": [[str(card) for card in column.face_down] for column in table.columns],
        "next_deal": [str(card) for card in table.stock[:COLUMNS]],
    }


def _refuse(error: SpiderError, status: int) -> JsonResponse:
    return JsonResponse({"code": error.code, "detail": error.detail}, status=status)
