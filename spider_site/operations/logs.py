"""One JSON object a line, or plain text for a terminal, with the game's secrets taken out.

The site never logs a secret on purpose. But a database error can quote the row that it refused.
"""

import json
import logging
import re
from datetime import UTC, datetime

_CARD = r"[A2-9TJQK][SHDC]"
_ACTION = r"(?:[a-j]\d{1,2}[a-j]|deal|undo)"
_SECRETS = re.compile(
    "|".join(
        (
            r"(?<=DETAIL:).*",  # PostgreSQL's copy of a row
            r"\b[0-9a-f]{64}\b",  # a seed or a token
            rf"\b{_CARD}(?:[ /|]+{_CARD})+\b",
            rf"\b{_ACTION}(?: {_ACTION}){{3,}}\b",
            r"(?<=://)[^/\s@]+(?=@)",  # a password in a URL
            r"(?<=/reset/key/)[^/\s]+",
            r"(?<=/confirm-email/)[^/\s]+",
            r"(?<=/first-admin/)[^/\s]+",
            r"(?<=/leagues/join/)[^/\s]+",
            r"(?<=/leagues/feeds/)[^/\s]+",
        )
    )
)


def scrub(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))


class JSONFormatter(logging.Formatter):
    """Log with `extra={"fields": {...}}` to add keys."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": scrub(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = scrub(self.formatException(record.exc_info))
        return json.dumps(line)
