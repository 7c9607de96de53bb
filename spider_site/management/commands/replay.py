from collections.abc import Mapping
from typing import Any

from games.engine import GameState, Record, position
from spider_site.management.record_command import Line, RecordCommand


class Command(RecordCommand):
    help = (
        "Play each record in FILE, and print its final position or its first refused action. "
        "Exits with 1 if a record was refused, and with 2 if FILE cannot be read."
    )

    def report(self, record: Record, state: GameState, options: Mapping[str, Any]) -> Line:
        return {**position(state), "legal": [str(action) for action in state.legal_actions()]}
