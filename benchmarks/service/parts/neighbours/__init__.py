"""Players at a human pace: alone, and then beside each kind of heavy request and chore."""

import asyncio
from collections.abc import Awaitable

from benchmarks.service.audit import audit
from benchmarks.service.parts import Row, Rows, scaled
from benchmarks.service.parts.neighbours import chores, exports, mail, requests
from benchmarks.service.parts.neighbours.stage import Stage
from benchmarks.service.probes import refusals, watching_livez, worst
from benchmarks.service.smtp import MailServer
from tests.harness.players import THINK_SECONDS, Tally
from tests.harness.site import Site

PLAYERS = 300
QUIET_SECONDS = 20
# So that even the quickest work meets some moves.
LEAST_SECONDS = 1

# In the order they run. Settling is last, since it is the likeliest to outlast its wait.
ROWS = {
    "uploads": requests.uploads,
    "play-on": requests.play_on,
    "contents": requests.contents,
    "replay": requests.replay,
    "log-ins": requests.log_ins,
    "mail": mail.resets,
    "exports": exports.exports,
    "purge": chores.purge,
    "deletion": chores.deletion,
    "settling": chores.settling,
}


async def measure(site: Site, scale: float, *names: str) -> Rows:
    async with MailServer() as mail_server:
        site.environment["EMAIL_URL"] = mail_server.url
        stage = Stage(site, scale, mail_server)
        stage.field.grow_to(max(scaled(PLAYERS, scale), 2 * THINK_SECONDS))
        await stage.field.play(THINK_SECONDS)
        pause = asyncio.sleep(max(QUIET_SECONDS * scale, THINK_SECONDS))
        quiet, livez, _ = await _beside(stage, pause)
        yield Row(f"{len(stage.field.players)} players, quiet", _describe(quiet, livez))

        for name in (name for name in ROWS if name in names or not names):
            work = ROWS[name](stage)
            moves, livez, achieved = await _beside(stage, work.run())
            times = f"{moves.ms(99) / quiet.ms(99):.1f} times the quiet p99"
            afterwards = [await work.afterwards()] if work.afterwards else []
            yield Row(
                work.title, "; ".join([times, _describe(moves, livez), achieved, *afterwards])
            )
        stage.field.close()
        yield audit(site, stage.field.logs())


async def _beside(stage: Stage, work: Awaitable[str | None]) -> tuple[Tally, Tally, str]:
    async with watching_livez(stage.port) as livez:
        both = asyncio.gather(work, asyncio.sleep(LEAST_SECONDS))
        moves, (achieved, _) = await stage.field.play_during(both)
    return moves, livez, achieved or ""


def _describe(moves: Tally, livez: Tally) -> str:
    errors = refusals(moves) if moves.errors else "no error"
    return (
        f"p50 {moves.ms(50):,.0f} ms, p99 {moves.ms(99):,.0f} ms in {len(moves.seconds):,} moves, "
        f"{errors}; worst `/livez` {worst(livez)}"
    )
