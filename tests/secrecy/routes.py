"""Every address of the site, taken from its URLconf, so that a new page cannot be left out."""

import secrets
from copy import deepcopy
from itertools import product
from random import Random

from django.db import transaction
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize


def addresses(values, patterns=None, prefix="/"):
    """`values` lists what to try for each parameter. One that it lacks is a KeyError."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        [(form, _), *_] = normalize(pattern.pattern.regex.pattern)
        if isinstance(pattern, URLResolver):
            yield from addresses(values, pattern.url_patterns, prefix + form)
            continue
        route = prefix + form
        names = [part.partition(")")[0] for part in route.split("%(")[1:]]
        for chosen in product(*(values[name] for name in names)):
            yield route % dict(zip(names, chosen, strict=True))


def visit(api, method, address):
    """Leaves nothing changed, so that no answer hides behind an earlier one."""
    cookies = deepcopy(api.cookies)
    with transaction.atomic():
        answer = api.generic(method, address, "{}", "application/json")
        answer = HttpResponse(answer.getvalue()) if answer.streaming else answer
        transaction.set_rollback(True)
    api.cookies = cookies
    return answer


def same_secrets(monkeypatch):
    """After each call, new ids and CSRF tokens come out the same."""
    random = Random(0)
    monkeypatch.setattr(secrets, "choice", random.choice)
    monkeypatch.setattr(secrets, "token_bytes", random.randbytes)
