"""What the case page fetches about the game on show."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from frontend.desk.access import readable_game
from games.engine.rules import COLUMNS
from games.fairplay.models import Assessment
from games.fairplay.readings import log_of, thresholds
from games.fairplay.signals.choices import name_of
from games.fairplay.signals.foresight import weigh
from games.play import vault
from games.play.errors import NoSuchPosition
from games.play.history import ReplayStep
from games.play.models import Game
from games.play.vault import Role
from plumbing.lanes import LaneName, in_lane

FRAMES_PER_PAGE = 200


@in_lane(LaneName.HEAVY)
@require_safe
def charts(request: HttpRequest, case_id: int, game_id: str) -> JsonResponse:
    """Numbers by seq. Foresight follows from the cards, and the long pauses mark the deals."""
    game = readable_game(request, case_id, game_id)
    log = log_of(game, Role.STAFF)
    evidence = weigh(log.opening, (turn.action for turn in log.turns)).by_seq
    return JsonResponse(
        {
            "seconds": [0, *(round(seconds, 2) for seconds in vault.think_times(game))],
            "foresight": [round(value, 2) for value in evidence],
            "signal": thresholds().foresight,
            "overwhelming": thresholds().foresight_overwhelming,
            "choices": _choices(game),
        }
    )


def _choices(game: Game) -> dict[str, object] | None:
    found = Assessment.objects.filter(result__game=game, choices__real__gt=0)
    if not (assessment := found.first()) or not (examined := assessment.choices):
        return None
    return {
        "engine": name_of(examined["nearest"]),
        **{key: [seq + 1 for seq in examined[key]] for key in ("agreed", "differed")},
        "advised": {seq + 1: move for seq, move in assessment.advice_for(Role.STAFF).items()},
    }


@in_lane(LaneName.HEAVY)
@require_safe
def frames(request: HttpRequest, case_id: int, game_id: str) -> JsonResponse:
    """A page of the replay, hidden cards included."""
    game = readable_game(request, case_id, game_id)
    text = request.GET.get("start", "0")
    if text not in map(str, range(game.seq + 1)):
        raise NoSuchPosition(f"start must be from 0 to {game.seq}.")
    seqs = range(int(text), int(text) + FRAMES_PER_PAGE)
    return JsonResponse(
        {"results": list(map(_frame, vault.replay_steps_of(game, Role.STAFF, seqs)))}
    )


def _frame(step: ReplayStep) -> dict[str, object]:
    table = step.state.table
    return {
        **step.frame(),
        "face_down": [[str(card) for card in column.face_down] for column in table.columns],
        "next_deal": [str(card) for card in table.stock[:COLUMNS]],
    }
