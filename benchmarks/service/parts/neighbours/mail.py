"""Password resets while the mail server says nothing."""

import asyncio
import secrets
from contextlib import closing
from urllib.parse import urlencode

from benchmarks.service.parts.neighbours.stage import AT_ONCE, PASSWORD, Stage, Work
from tests.harness.clients import Client


def resets(stage: Stage) -> Work:
    emails = [stage.site.call("heavy.make_member", PASSWORD)[1] for _ in range(AT_ONCE)]

    async def ask(email: str) -> None:
        with closing(Client(stage.port)) as client:
            client.cookies["csrftoken"] = secret = secrets.token_hex(16)
            form = urlencode({"email": email, "csrfmiddlewaretoken": secret})
            kind = "application/x-www-form-urlencoded"
            answer = await client.request("POST", "/accounts/password/reset/", form, kind)
        assert answer.status in (302, 503), answer

    async def run() -> None:
        with stage.mail_server.silent() as callers:
            await asyncio.gather(asyncio.sleep(stage.seconds), *map(ask, emails))
            # The row means nothing unless the site did call.
            while not callers:  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    return Work("Reset mails to a silent server", run)
