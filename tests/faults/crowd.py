"""Players who keep moving while a test breaks things, and remember what was acknowledged."""

import asyncio
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.harness.clients import NO_ANSWER
from tests.harness.players import LINE, SUITS, Field
from tests.harness.processes import eventually
from tests.services import HOST

PLAYERS = 6
PAUSE_SECONDS = 0.05


def request(port, method, path, token=None, **options):
    headers = {"X-Forwarded-For": "192.0.2.1"}
    if token:
        headers["Authorization"] = f"Token {token}"
    url = f"http://{HOST}:{port}{path}"
    return httpx.request(method, url, headers=headers, trust_env=False, timeout=60, **options)


def board(port, challenge_id):
    return request(port, "GET", f"/api/v1/challenges/{challenge_id}/leaderboard/").json()


def watch(port, challenge_id):
    return connect(
        f"ws://{HOST}:{port}/ws/challenges/{challenge_id}/",
        additional_headers={"X-Forwarded-For": "192.0.2.1"},
        proxy=None,
        max_queue=None,
    )


def frame_where(socket, condition):
    while not condition(frame := json.loads(socket.recv(30))):
        pass
    return frame


class Crowd:
    def __init__(self, site, port, pool):
        self.statuses = Counter()
        # About one wins each second, for as long as a busy machine makes a test wait.
        self.field = Field(site, port, newcomers=500)
        # On PostgreSQL they start near the end of the line, so that faults meet results too.
        near_the_end = range(len(LINE) - 3, 0, -5)[:PLAYERS]
        self.field.seat(near_the_end if site.postgres else [0] * PLAYERS)
        self._site, self._port = site, port
        self._answered = [0] * PLAYERS
        self.leaving = False
        self._playing = pool.submit(asyncio.run, self._play())

    def plays_on(self):
        """Waits until every player has had three more requests accepted."""
        before = list(self._answered)
        self._until(lambda: all(n >= b + 3 for n, b in zip(self._answered, before, strict=True)))

    def meets(self, status):
        self._until(lambda: self.statuses[status] >= PLAYERS)

    def lost_nothing(self, *, failures=()):
        """Ends the play, and compares what was acknowledged with what is stored."""
        self.plays_on()
        self.leaving = True
        self._playing.result()
        assert set(self.statuses) <= {200, 201, *failures}, self._site.log.read_text()[-5000:]
        acknowledged = {game: LINE[:seq] for game, seq in self.field.acknowledged.items()}
        assert self._site.call("stored_logs", list(acknowledged)) == acknowledged
        ranking = self._site.call("true_ranking", SUITS)
        shown = board(self._port, self.field.challenge_id)
        assert shown["total"] == len(ranking)
        assert [entry["game"] for entry in shown["entries"]] == ranking[:50]

    def _until(self, condition):
        eventually(lambda: condition() or self._playing.done())
        if self._playing.done():
            self._playing.result()

    async def _play(self):
        try:
            await asyncio.gather(*map(self._keep_moving, range(PLAYERS)))
        finally:
            self.field.close()

    async def _keep_moving(self, number):
        while not self.leaving:
            status = (await self.field.players[number].step()).status
            self.statuses[status] += 1
            self._answered[number] += status in (200, 201)
            assert status in (200, 201, 503, NO_ANSWER), self._site.log.read_text()[-5000:]
            await asyncio.sleep(PAUSE_SECONDS)


@contextmanager
def playing(site, port):
    with ThreadPoolExecutor(1) as pool:
        crowd = Crowd(site, port, pool)
        try:
            crowd.plays_on()
            yield crowd
        finally:
            crowd.leaving = True
