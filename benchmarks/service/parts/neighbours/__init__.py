"""Players at a human pace: alone, and then beside each kind of heavy request and chore."""

import asyncio

from benchmarks.service.audit import audit
from benchmarks.service.parts import Row, Rows, latency, scaled
from benchmarks.service.parts.neighbours import chores, exports, fair_play, mail, requests
from benchmarks.service.parts.neighbours.stage import CAP_SECONDS, Stage, Work
from benchmarks.service.smtp import MailServer
from tests.harness.players import THINK_SECONDS
from tests.harness.site import Site

PLAYERS = 300
QUIET_SECONDS = 20
# So that even the quickest work meets some moves.
LEAST_SECONDS = 1

# In the order they run. Settling is last, since it is the likeliest to outlast its wait.
KINDS_OF_WORK = (
    requests.uploads,
    requests.play_on,
    requests.contents,
    requests.replay,
    requests.log_ins,
    mail.resets,
    exports.exports,
    chores.purge,
    chores.deletion,
    chores.settling,
)
# Their games are invented, so they come after the audit, which would refuse them.
ON_INVENTED_GAMES = (fair_play.reversal, fair_play.copied_line)


async def measure(site: Site, scale: float) -> Rows:
    async with MailServer() as mail_server:
        site.environment["EMAIL_URL"] = mail_server.url
        stage = Stage(site, scale, mail_server)
        stage.field.grow_to(max(scaled(PLAYERS, scale), 2 * THINK_SECONDS))
        await stage.field.play(THINK_SECONDS)
        quiet = await stage.field.play(max(QUIET_SECONDS * scale, THINK_SECONDS))
        yield Row(f"{len(stage.field.players)} players, quiet", latency(quiet))
        for prepare in (*KINDS_OF_WORK, *ON_INVENTED_GAMES):
            if prepare is ON_INVENTED_GAMES[0]:
                audit(site, stage.field.logs())
            moves, title = await stage.field.play_during(_run(prepare(stage)))
            yield Row(title, latency(moves))
        stage.field.close()


async def _run(work: Work) -> str:
    """Returns its title."""
    try:
        async with asyncio.timeout(CAP_SECONDS):
            remark, _ = await asyncio.gather(work.run(), asyncio.sleep(LEAST_SECONDS))
    except TimeoutError:
        return f"{work.title}, NOT done within {CAP_SECONDS} s"
    return work.title + (remark if isinstance(remark, str) else "")
