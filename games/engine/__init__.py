"""The rules of Spider: pure, immutable, and free of Django, clocks and I/O.

The names in `__all__` are the public interface; docs/developers/records.md has an example.
"""

from games.engine.cards import SUIT_COUNTS, Card, Cards
from games.engine.errors import Malformed, MalformedRecord, Refusal, SpiderError
from games.engine.hints import suggest
from games.engine.notation import Action, Command, Move, parse_action
from games.engine.record_files import UnreadableFile, read_records
from games.engine.records import Record, read_cards, read_record, read_rules, read_seed, read_suits
from games.engine.rules import Rules, Status
from games.engine.shuffle import commitment, shuffle
from games.engine.state import GameState
from games.engine.view import Position, position

__all__ = [
    "SUIT_COUNTS",
    "Action",
    "Card",
    "Cards",
    "Command",
    "GameState",
    "Malformed",
    "MalformedRecord",
    "Move",
    "Position",
    "Record",
    "Refusal",
    "Rules",
    "SpiderError",
    "Status",
    "UnreadableFile",
    "commitment",
    "parse_action",
    "position",
    "read_cards",
    "read_record",
    "read_records",
    "read_rules",
    "read_seed",
    "read_suits",
    "shuffle",
    "suggest",
]
