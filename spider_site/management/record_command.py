"""The base of the commands that read a file of records and print one JSON line for each."""

import codecs
import json
import os
import signal
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine import (
    GameState,
    MalformedRecord,
    Record,
    SpiderError,
    UnreadableFile,
    read_records,
)
from games.engine.errors import RefusedRecord

MAX_FILE_MIB = 256
EXIT_REFUSED = 1
EXIT_UNREADABLE = 2

Line = Mapping[str, object]


class Accepted(NamedTuple):
    record: Record
    end: GameState


class RecordCommand(BaseCommand, ABC):
    """Needs neither settings nor a database: list each subclass in `cli.STANDALONE_COMMANDS`."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    @abstractmethod
    def report(self, record: Record, state: GameState, options: Mapping[str, Any]) -> Line:
        """What to print for a record whose actions were all accepted, and led to `state`."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            help="one record, a JSON array or JSON Lines; - is standard input",
        )

    def handle(self, *args: str, **options: Any) -> None:
        try:
            all_accepted = self.print_lines(map(_play, _read(options["file"])), options)
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            # Python flushes once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(128 + signal.SIGPIPE)
        if not all_accepted:
            sys.exit(EXIT_REFUSED)

    def print_lines(self, outcomes: Iterable[Accepted | Line], options: Mapping[str, Any]) -> bool:
        """True if every record was accepted."""
        all_accepted = True
        for outcome in outcomes:
            all_accepted &= isinstance(outcome, Accepted)
            self.say(self.report(*outcome, options) if isinstance(outcome, Accepted) else outcome)
        return all_accepted

    def say(self, line: Line) -> None:
        # JSON is UTF-8, so a stream in any other encoding gets escapes.
        is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
        self.stdout.write(json.dumps(line, ensure_ascii=not is_utf8))
        self.stdout.flush()


def _play(record: Record | MalformedRecord) -> Accepted | Line:
    """Or else the line for its first fault."""
    if isinstance(record, SpiderError):
        return {"code": record.code, "detail": record.detail, "seq": None}
    try:
        return Accepted(record, deque(record.states(), maxlen=1).pop())
    except RefusedRecord as error:
        return {"code": error.cause.code, "detail": error.detail, "seq": error.seq}


def _read(name: str) -> list[Record | MalformedRecord]:
    limit = MAX_FILE_MIB * 2**20
    try:
        with open(0, "rb", closefd=False) if name == "-" else Path(name).open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise UnreadableFile(f"It is larger than {MAX_FILE_MIB} MiB. Split it.")
        return read_records(content)
    except OSError as error:
        cause = f"{error.strerror}."
    except UnreadableFile as error:
        cause = error.detail
    source = "standard input" if name == "-" else name
    raise CommandError(f"Cannot read {source}. {cause}", returncode=EXIT_UNREADABLE)
