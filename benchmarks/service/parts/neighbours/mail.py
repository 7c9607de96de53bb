"""Password resets while the mail server says nothing."""

import asyncio
import secrets
import time
from contextlib import closing
from urllib.parse import urlencode

from benchmarks.service.parts.neighbours.stage import AT_ONCE, CAP_SECONDS, PASSWORD, Stage, Work
from benchmarks.service.probes import refusals
from tests.harness.clients import Client
from tests.harness.players import Tally

REDIRECT = 302


def resets(stage: Stage) -> Work:
    emails = [stage.site.call("heavy.make_member", PASSWORD)[1] for _ in range(AT_ONCE)]
    tally = Tally()

    async def ask(email: str) -> None:
        with closing(Client(stage.port)) as client:
            client.cookies["csrftoken"] = secret = secrets.token_hex(16)
            form = urlencode({"email": email, "csrfmiddlewaretoken": secret})
            start, kind = time.perf_counter(), "application/x-www-form-urlencoded"
            tally.note(await client.request("POST", "/accounts/password/reset/", form, kind), start)

    async def run() -> str:
        with stage.mail_server.silent() as callers:
            await asyncio.gather(asyncio.sleep(stage.seconds), *map(ask, emails))
            # The row means nothing unless the site did call.
            async with asyncio.timeout(CAP_SECONDS):
                while not callers:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
        return (
            f"{tally.statuses[REDIRECT]} served, the slowest in {1000 * max(tally.seconds):,.0f} "
            f"ms, {refusals(tally, (REDIRECT,))}; calls to the mail server: {len(callers)}"
        )

    return Work("Reset mails to a silent server", run)
