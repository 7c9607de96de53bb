"""Every address of the site, taken from its URLconf, so that a new page cannot be left out."""

from itertools import product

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
