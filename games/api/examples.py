"""Examples of the API's main objects. The game in them is played by the engine."""

from typing import Any

from games.api.hint_words import in_words
from games.engine import position, read_record
from games.engine.hints.reasons import explain

_DEAL = {"rules": "classic", "suits": 2, "seed": "example"}


def add_examples(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A postprocessing hook. An object's example also shows in each answer that holds it."""
    for name, example in _examples().items():
        result["components"]["schemas"][name]["example"] = example
    return result


def _examples() -> dict[str, object]:
    opening = read_record(_DEAL).start()
    action = opening.legal_actions()[0]
    after = position(opening.apply(action))
    return {
        "NewGameRequest": _DEAL,
        "NewMoveRequest": {"seq": 0, "action": str(action)},
        "Game": {
            "id": "k7mq2xw9hd4nbe6rtc3a",
            **_DEAL,
            **after,
            "kind": "practice",
            "commitment": None,
            "ranked": False,
            "pure": True,
            "inherited": 0,
            "hints": 0,
            "undos_used": 0,
            "seconds": 4,
            "offline": False,
            "paused": False,
            "clock_seq": 0,
            "started_at": "2026-03-14T09:30:00Z",
            "ended_at": None,
            "ends_at": None,
        },
        "Move": {"seq": 0, "action": str(action), "at": "2026-03-14T09:30:04Z"},
        "Frame": {**after, "action": str(action), "elapsed_ms": 4200},
        "Hint": {
            "seq": 0,
            "action": str(action),
            "reason": in_words(explain(position(opening), action)),
            "others": [],
            "hints": 1,
        },
        "Record": read_record({**_DEAL, "actions": str(action)}).to_json(),
        "RecordRequest": {"format": 1, **_DEAL, "actions": str(action)},
        "NewChallengeRequest": {"suits": 2, "hours": 24},
        "Error": {"code": "not_found", "detail": "Not found."},
    }
