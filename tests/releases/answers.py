"""Asking a site the kept questions, and comparing what it says with what the release said."""

import json
import re
from typing import NamedTuple

from websockets.sync.client import connect

from tests.harness.visitor import API, Visitor

MISSING = object()


class Difference(NamedTuple):
    request: str  # such as "GET /api/v1/standings/?suits=1 as ada"
    field: str  # such as "body.entries.0.points"
    released: object
    today: object

    def __str__(self):
        today = "gone" if self.today is MISSING else f"{self.today!r:.200}"
        return f"{self.request}: {self.field} was {self.released!r:.200}, and is {today}"


class Correction(NamedTuple):
    releases: tuple[str, ...]
    request: str  # a regular expression, searched for
    field: str  # a regular expression, matched whole
    reason: str

    def covers(self, release, difference):
        """A value may be corrected, but a field may not go."""
        return bool(
            release in self.releases
            and difference.today is not MISSING
            and re.search(self.request, difference.request)
            and re.fullmatch(self.field, difference.field)
        )


def ask(site, credentials, request, repeat=1, **options):
    """`request` is a method, or SOCKET, and a path. The content is sent `repeat` times over."""
    method, path = request.split()
    if method == "SOCKET":
        with connect(site.address.replace("http", "ws") + path, proxy=None) as socket:
            return {"body": json.loads(socket.recv(timeout=60))}
    if "content" in options:
        options["content"] *= repeat
    response = Visitor(site, **credentials).request(method, path, **options)
    answer = {"status": response.status_code}
    if "Retry-After" in response.headers:
        answer["has_retry_after"] = True
    if path.startswith(API) and response.headers.get("Content-Type") == "application/json":
        answer["body"] = body = json.loads(response.text.replace(site.address, "http://site"))
        if response.is_error:
            # These words are for people, and may change.
            body |= {"detail": "..."} if body.get("detail") else {}
            body |= {"fields": dict.fromkeys(body["fields"], "...")} if "fields" in body else {}
    return answer


def ask_again(site, visitors, exchanges):
    """Yields each difference from the kept answers."""
    for exchange in exchanges:
        for name in exchange["as"]:
            today = ask(site, visitors[name], exchange["request"], **exchange["with"])
            for found in differences(exchange["answer"], today):
                yield Difference(f"{exchange['request']} as {name}", *found)


def differences(released, today, field=""):
    """An object may gain fields. All else must be equal, and of the same type."""
    if isinstance(released, dict) and isinstance(today, dict):
        pairs = [(key, value, today.get(key, MISSING)) for key, value in released.items()]
    elif isinstance(released, list) and isinstance(today, list):
        if len(released) != len(today):
            yield f"{field}.length", len(released), len(today)
        pairs = zip(range(len(released)), released, today, strict=False)
    else:
        pairs = []
        if (type(released), released) != (type(today), today):
            yield field, released, today
    for key, before, after in pairs:
        yield from differences(before, after, f"{field}.{key}".lstrip("."))
