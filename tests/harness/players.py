"""Players who follow a daily's winning line. A winner's place goes to a newcomer."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from tests.harness.clients import Answer, Client
from tests.harness.site import Site
from tests.vectors import record

SUITS = 2
SEED: str = record(f"a whole win, {SUITS} suits")["seed"]
LINE: list[str] = record(f"a whole win, {SUITS} suits")["actions"].split()
THINK_SECONDS = 4

T = TypeVar("T")


class Seat(NamedTuple):
    token: str
    game: str
    seq: int


@dataclass
class Tally:
    statuses: Counter[int] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)

    def note(self, answer: Answer, due: float) -> None:
        self.statuses[answer.status] += 1
        self.seconds.append(time.perf_counter() - due)

    @property
    def errors(self) -> int:
        return sum(count for status, count in self.statuses.items() if status not in (200, 201))

    def ms(self, percentile: int) -> float:
        return 1000 * sorted(self.seconds)[len(self.seconds) * percentile // 100]


class Crowd:
    """Each of its players has a `client`, and takes a `step` every few seconds."""

    def __init__(self) -> None:
        self.players: list[Player] = []

    async def play(self, seconds: float) -> Tally:
        tally, _ = await self.play_during(asyncio.sleep(seconds))
        return tally

    async def play_during(self, work: Awaitable[T]) -> tuple[Tally, T]:
        """An open loop: each move has its time, and a late answer counts from that time."""
        tally, start, end = Tally(), time.perf_counter(), math.inf
        asleep: set[asyncio.Task[None]] = set()

        async def keep_time(player: Player, due: float) -> None:
            while due < end:
                asleep.add(task := asyncio.current_task())
                with suppress(asyncio.CancelledError):
                    await asyncio.sleep(due - time.perf_counter())
                asleep.remove(task)
                if due < end:
                    tally.note(await player.step(), due)
                due += THINK_SECONDS

        # The golden ratio spreads the players evenly, and parts those who will win together.
        turns = (start + n * 0.618034 % 1 * THINK_SECONDS for n in range(len(self.players)))
        playing = asyncio.gather(*map(keep_time, self.players, turns))
        try:
            return tally, await work
        finally:
            # Moves that fell due meanwhile are still made and counted.
            end = time.perf_counter()
            for task in asleep:
                task.cancel()
            await playing

    def close(self) -> None:
        for player in self.players:
            player.client.close()


class Field(Crowd):
    """The players of today's daily, spread along the line so that results land from the start."""

    def __init__(self, site: Site, port: int, newcomers: int) -> None:
        super().__init__()
        self.challenge_id: str = site.call("daily_id", SUITS)
        # For each game, the `seq` that the server last acknowledged.
        self.acknowledged: dict[str, int] = {}
        self.tokens: list[str] = site.call("make_tokens", newcomers)
        self.wins = 0
        self._site, self._port = site, port

    def grow_to(self, size: int) -> None:
        new = size - len(self.players)
        self.seat(len(LINE) - 1 - n * len(LINE) // new for n in range(new))

    def seat(self, starts: Iterable[int]) -> None:
        for seat in self._site.call("seat", SUITS, list(starts)):
            self.acknowledged[seat.game] = seat.seq
            self.players.append(Player(self, Client(self._port, seat.token), seat.game))

    def logs(self) -> dict[str, list[str]]:
        """The actions that the server has acknowledged, by game."""
        return {game: LINE[:seq] for game, seq in self.acknowledged.items()}


@dataclass
class Player:
    field: Field
    client: Client
    game: str | None

    async def step(self) -> Answer:
        """Send the next request. Like the table, it sends the same again after a failure."""
        return await (self._move(self.game) if self.game else self._enter())

    async def _enter(self) -> Answer:
        answer = await self.client.post(f"challenges/{self.field.challenge_id}/play/")
        if answer.status in (200, 201):
            self.game = game = answer.json()["id"]
            self.field.acknowledged[game] = 0
        return answer

    async def _move(self, game: str) -> Answer:
        seq = self.field.acknowledged[game]
        answer = await self.client.post(
            f"games/{game}/moves/", seq=seq, action=LINE[seq], think_ms=3000, input="drag"
        )
        if answer.status == 200:
            assert answer.json()["seq"] == seq + 1, f"{game} did not take move {seq} exactly once"
            self.field.acknowledged[game] = seq + 1
            if seq + 1 == len(LINE):
                self.field.wins += 1
                self.game, self.client.token = None, self.field.tokens.pop()
        return answer
