from collections.abc import Mapping
from typing import Any

from games.engine import GameState, Record, parse_action
from games.fairplay.signals.foresight import weigh
from spider_site.management.record_command import Line, RecordCommand


class Command(RecordCommand):
    help = (
        "Print log10 of the peak evidence that the player of each record in FILE knew hidden "
        "cards: an honest game reaches 3 at most once in 1,000. "
        "Exits with 1 if a record was refused, and with 2 if FILE cannot be read."
    )

    def report(self, record: Record, state: GameState, options: Mapping[str, Any]) -> Line:
        return {"foresight": weigh(record.start(), map(parse_action, record.actions)).peak}
