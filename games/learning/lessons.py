"""Reads the lessons, which `lessons.toml` holds and describes."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils.translation import gettext

from games.engine import GameState, shuffle
from games.engine.cards import parse_cards
from games.engine.column import Column
from games.engine.table import Table
from games.play.errors import NotFound


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    task: str
    wrong: str
    done: str
    suits: int
    columns: list[str]
    solutions: list[str]
    goal: str = ""
    theme: str = ""

    @property
    def teaches_a_rule(self) -> bool:
        return not self.theme

    @property
    def start(self) -> GameState:
        """The rest of the pack, shuffled, lies face down and makes the pile."""
        written = [column.partition("|") for column in self.columns]
        face_up = [parse_cards(cards) for _, _, cards in written]
        used, rest = Counter(card for cards in face_up for card in cards), []
        for card in shuffle(self.id, self.suits):
            used[card] -= 1
            rest += [card] * (used[card] < 0)
        columns = [
            Column(tuple(rest.pop() for _ in range(int(hidden))), cards)
            for (hidden, _, _), cards in zip(written, face_up, strict=True)
        ]
        return GameState(Table(tuple(columns), tuple(rest)))


@cache
def lessons() -> tuple[Lesson, ...]:
    """In the order in which they are taken."""
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return tuple(Lesson(id=name, **fields) for name, fields in written.items())


def lesson_named(lesson_id: str) -> Lesson:
    if not (lesson := next((each for each in lessons() if each.id == lesson_id), None)):
        raise NotFound(gettext("There is no such lesson."))
    return lesson
