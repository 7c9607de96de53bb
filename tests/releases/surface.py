"""Prints what a program may count on outside the OpenAPI schema, a fact to a line.

It reads the code as it runs, in a process of its own. `facts.py` explains the lines.
"""

import argparse
import ast
import inspect
import os
import re
import runpy
import sys
from contextlib import suppress
from enum import Enum
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import get_type_hints
from unittest.mock import patch

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, get_commands, load_command_class
from django.db.migrations.loader import MigrationLoader
from django.urls import URLResolver, get_resolver

from games import engine

# By path, because `tests` may be another checkout's.
internals = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("internals.py"))))

# The documented names besides `games.engine.__all__`.
PYTHON_NAMES = (
    "games.fairplay.signals.foresight.weigh",
    "games.solver.Style",
    "games.solver.solve",
    "games.solver.warm_up",
)
# The codes that have no SpiderError, and that no kept request draws.
PLAIN_CODES = ("account_inactive", "email_unverified", "signup_closed", "timeout")
THRESHOLDS = """
    foresight foresight_overwhelming form form_overwhelming engine_play engine_play_overwhelming
    pace_samples pace_seconds pace_spread pace_look_seconds
    copied_moves copied_common_lines too_good_field too_good_par too_good_lead too_good_undos
"""
# Each value must be accepted, and give other settings than its neighbours. Nothing is connected to.
SETTING_VALUES = {
    "DATABASE_URL": ["", "postgres://a:b@localhost/c", "postgresql://a:b@localhost/d"],
    "EMAIL_URL": ["", "smtp://localhost", "smtp+tls://localhost", "smtp+ssl://localhost"],
    "REDIS_URL": ["", "redis://localhost", "rediss://localhost"],
    "SPIDER_ACCESS_LOG": ["off", "on"],
    "SPIDER_CONTACT": ["", "club@example.org"],
    "SPIDER_EMAIL_FROM": ["", "club@example.org"],
    "SPIDER_EMAIL_VERIFICATION": ["off", "on"],
    "SPIDER_FAIR_PLAY": ["", *(f"{name}=99" for name in THRESHOLDS.split())],
    "SPIDER_LOG_FORMAT": ["json", "text"],
    "SPIDER_METRICS_TOKEN": ["", "secret"],
    "SPIDER_PRIVATE": ["off", "on"],
    "SPIDER_PUBLIC_URL": ["", "http://example.org", "https://example.org"],
    "SPIDER_RATE_LIMITS": ["on", "off"],
    "SPIDER_SECRET_KEY": ["", "secret"],
    "SPIDER_SIGNUP": ["open", "invite", "closed"],
    "SPIDER_SITE_NAME": ["", "Chess club"],
    "SPIDER_TIME_ZONE": ["UTC", "Europe/Berlin"],
    "SPIDER_TRUSTED_PROXIES": ["0", "1"],
}


def routes(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry, route)
        # The admin's pages for one row, and the patterns of libraries, are theirs to change.
        elif not re.search(r"object_id|/add/$|[\^$(]", route):
            yield re.sub(r"<.*?>", "{}", route)


def codes():
    import_module(get_resolver().urlconf_name)  # and so every view, and every error
    errors = [engine.SpiderError]
    for error in errors:
        errors += error.__subclasses__()
    yield from {error.code for error in errors if hasattr(error, "code")} - internals.PRIVATE_CODES
    files = (file for name in internals.PACKAGES for file in _folder_of(name).rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    # Not in a dictionary, where "timeout" is an option of the database's.
    parts = (part for n in nodes if not isinstance(n, ast.Dict) for part in ast.iter_child_nodes(n))
    yield from {part.value for part in parts if isinstance(part, ast.Constant)} & {*PLAIN_CODES}


def commands():
    djangos = BaseCommand().create_parser("", "")._option_string_actions
    for name, app in get_commands().items():
        if not _is_ours(app) or name in internals.PRIVATE_COMMANDS:
            continue
        yield name
        actions = load_command_class(app, name).create_parser("spider", name)._actions
        positionals = [action for action in actions if not action.option_strings]
        for action in actions:
            for flag in action.option_strings or [f"argument {positionals.index(action) + 1}"]:
                if flag not in djangos and action.help != argparse.SUPPRESS:
                    fact = f"{name} > {flag}"
                    yield fact + " (required)" * action.required
                    yield f"{fact} > {'alone' if action.nargs == 0 else 'with a value'}"
                    yield from (f"{fact} > {choice}" for choice in action.choices or ())


def settings():
    with patch.object(os, "environ", _Watched(os.environ)) as watched:
        _settings_with()
    yield from (name for name in watched.read if re.match(r"SPIDER_|\w+_URL$", name))
    for name, values in SETTING_VALUES.items():
        outcomes = [_settings_with(**{name: value}) for value in values]
        for value, outcome in zip(values, outcomes, strict=True):
            if value and outcome and outcomes.count(outcome) == 1:
                yield f"{name} > {value}"
    compose = _folder_of("spider_site").with_name("docker-compose.yml").read_text()
    yield from (f"compose > {name}" for name in re.findall(r"(?<!\$)\$\{(\w+)", compose))


def python():
    for name in (*(f"games.engine.{name}" for name in engine.__all__), *PYTHON_NAMES):
        with suppress(ImportError, AttributeError):
            thing = resolve_name(":".join(name.rsplit(".", 1)))
            yield name
            yield from _parts(name, thing)
            if name in PYTHON_NAMES and inspect.isfunction(thing):
                yield from _fields(f"{name} > result", get_type_hints(thing)["return"])


def migrations():
    for (app, name), migration in MigrationLoader(None).disk_migrations.items():
        if _is_ours(migration.__module__):
            text = Path(inspect.getfile(type(migration))).read_bytes()
            yield f"{app} {name} > sha256 {sha256(text).hexdigest()}"


def _parts(name, thing):
    if inspect.isroutine(thing):
        yield from _parameters(name, thing)
    elif isinstance(thing, type) and _is_ours(thing.__module__):
        ours = [base for base in thing.__mro__ if _is_ours(base.__module__)]
        if issubclass(thing, Enum):
            yield from (f"{name} > {each.name} = {each.value}" for each in thing)
        elif issubclass(thing, Exception):
            yield from (f"{name} > is a {base.__name__}" for base in ours[1:])
        elif not issubclass(thing, dict):
            yield from _parameters(name, thing)
        members = {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}
        members -= set(getattr(thing, "__members__", ()))
        for member in (member for member in members if not member.startswith("_")):
            yield f"{name} > .{member}"
            if inspect.isroutine(method := getattr(thing, member, None)):
                yield from _parameters(f"{name} > .{member}", method)


def _parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            fact = f"{name} > {each.name}"
            yield fact + " (required)" * (each.default is each.empty)
            if each.kind != each.KEYWORD_ONLY:
                yield f"{fact} > in place {place}"
            if each.kind != each.POSITIONAL_ONLY:
                yield f"{fact} > by name"


def _fields(name, result):
    """By shape, as the classes of results have no documented names."""
    properties = {
        field: get_type_hints(each.fget)["return"]
        for field, each in vars(result).items()
        if isinstance(each, property)
    }
    for field, kind in (properties | get_type_hints(result)).items():
        yield f"{name} > .{field}"
        if isinstance(kind, type) and issubclass(kind, Enum):
            yield from (f"{name} > .{field} > {each.value}" for each in kind)


class _Watched(dict):
    def __init__(self, variables):
        super().__init__(variables)
        self.read = set()

    def __getitem__(self, name):
        self.read.add(name)
        return super().__getitem__(name)

    def get(self, name, default=None):
        self.read.add(name)
        return super().get(name, default)


def _settings_with(**variables):
    """Django's settings, loaded afresh, or None if they are refused."""
    with patch.dict(os.environ, variables), patch.dict(sys.modules), suppress(ImproperlyConfigured):
        for name in [name for name in sys.modules if name.startswith(internals.SETTINGS)]:
            del sys.modules[name]
        loaded = vars(import_module(internals.SETTINGS))
        return {name: repr(value) for name, value in loaded.items() if name.isupper()}
    return None


def _folder_of(package):
    return Path(import_module(package).__file__).parent


def _is_ours(module):
    return module.partition(".")[0] in internals.PACKAGES


if __name__ == "__main__":
    internals.set_up()
    for part in (routes, codes, commands, settings, python, migrations):
        print(*sorted({f"{part.__name__} > {fact}" for fact in part()}), sep="\n")
