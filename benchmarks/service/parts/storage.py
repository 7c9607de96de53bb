"""One address with no account stores all that it can, in each way that there is."""

import asyncio
import json
from contextlib import ExitStack, closing

from benchmarks.service.audit import audit
from benchmarks.service.lines import MAX_ACTIONS, long_line, record_file
from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client, new_address
from tests.harness.players import SEED, SUITS
from tests.harness.site import Site
from tests.harness.stocked import production_site, sqlite_site

CAP_SECONDS = 480
# Hints are too slow to use up a quota, so they get less time to try.
HINTS_CAP_SECONDS = 120


class QuotaReached(Exception):
    pass


class Hoarder:
    """It waits out the limits of a minute, and stops at the day's."""

    def __init__(self, port: int, scale: float) -> None:
        self.client, self.scale = Client(port, address=new_address()), scale
        self.line = long_line(scaled(MAX_ACTIONS, scale))
        self.logs: dict[str, list[str]] = {}
        self.count = 0

    async def moves(self, *, with_hints: bool = False) -> None:
        while True:
            game = await self._start("games/", json.dumps({"suits": SUITS, "seed": SEED}), [])
            for seq, action in enumerate(self.line):
                if with_hints:
                    await self._post(f"games/{game}/hint/", "{}")
                move = {"seq": seq, "action": action, "think_ms": 86_400_000, "input": "drag"}
                await self._post(f"games/{game}/moves/", json.dumps(move))
                self.logs[game].append(action)
                self.count += 1

    async def hints(self) -> None:
        await self.moves(with_hints=True)

    async def games(self) -> None:
        await self._keep_starting("games/", json.dumps({"suits": 4, "seed": "s" * 64}), [])

    async def uploads(self) -> None:
        await self._keep_starting("records/", record_file(self.line), self.line)

    async def _keep_starting(self, route: str, body: str, log: list[str]) -> None:
        while True:
            # Each game then stores a session too.
            self.client.cookies.clear()
            await self._start(route, body, log)
            self.count += 1

    async def _start(self, route: str, body: str, log: list[str]) -> str:
        game = json.loads(await self._post(route, body))["id"]
        self.logs[game] = list(log)
        return game

    async def _post(self, route: str, body: str) -> bytes:
        while True:
            answer = await self.client.request("POST", f"/api/v1/{route}", body)
            if answer.status in (200, 201):
                return answer.body
            assert answer.status in (429, 503), answer
            if answer.json()["code"] == "quota":
                raise QuotaReached
            self.client.close()
            await asyncio.sleep(int(answer.header("retry-after")))


WAYS = {
    "moves": (Hoarder.moves, CAP_SECONDS),
    "moves with a hint each": (Hoarder.hints, HINTS_CAP_SECONDS),
    "new games, each as a new guest": (Hoarder.games, CAP_SECONDS),
    "uploads of the longest game": (Hoarder.uploads, CAP_SECONDS),
}


async def measure(site: Site, scale: float) -> Rows:
    another = production_site if site.postgres else sqlite_site
    with ExitStack() as stack:
        # A database for each way lets them all wait for their limits at once.
        sites = [site, *(stack.enter_context(another()) for _ in range(len(WAYS) - 1))]
        hoarders = [Hoarder(each.serve().port, scale) for each in sites]
        rows = await asyncio.gather(*map(_hoard, WAYS, sites, hoarders))
        for row, each, hoarder in zip(rows, sites, hoarders, strict=True):
            yield row
            audit(each, hoarder.logs)


async def _hoard(title: str, site: Site, hoarder: Hoarder) -> Row:
    way, cap = WAYS[title]
    before = site.call("stored_bytes")
    try:
        with closing(hoarder.client):
            await asyncio.wait_for(way(hoarder), max(cap * hoarder.scale, 5))
    except QuotaReached:
        ending = "the quota refused"
    except TimeoutError:
        ending = "the quota was NOT reached"
    grown = (site.call("stored_bytes") - before) / 1e6
    return Row(f"One address stores {title}", f"{grown:.2f} MB for {hoarder.count:,}, and {ending}")
