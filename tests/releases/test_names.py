"""The names that a release's manual showed, and that no kept answer uses. Lists only grow."""

import inspect
import runpy
from importlib import import_module
from pathlib import Path

import pytest
from django.conf import settings
from django.core.mail import DNS_NAME
from django.core.management import get_commands, load_command_class
from django.urls import is_valid_path

from games import engine
from games.fairplay.signals.foresight import weigh
from games.solver import Style, solve, warm_up

ROOT = Path(__file__).parents[2]

PAGES = """
    /accounts/email/ /accounts/password/reset/ /accounts/signup/ /api/v1/
    /challenges/ID/house/club/ /games/ID/house/club/ /games/ID/record/ /games/ID/replay/better/1/
"""

CODES = """
    challenge_limit declared_bot entered inactive_member league_full league_limit name_banned
    no_delete no_undo not_ready own_name quota report_limit review_limit too_long unavailable
"""
# These have no SpiderError.
PLAIN_CODES = "account_inactive email_unverified signup_closed timeout"

# Each command with every flag. What is in brackets may be left out.
COMMANDS = [
    "assess FILE [--career]",
    "backup FILE [--keep 3]",
    "coach FILE [--level novice --level club --level expert --level master]",
    "createsuperuser",
    "demo [--host ::1 --port 8001]",
    "invite [--uses 2 --days 3 --note TEXT]",
    "move_to_postgres",
    "replay FILE",
    "reset_second_factor NAME",
    "restore FILE [--overwrite]",
    "reviewer NAME [--remove]",
    "serve [--host ::1 --port 8001 --processes 2 --no-worker]",
    "solve FILE [--seconds 0]",
    "verify",
    "worker [--only chores --only searches]",
]

THRESHOLDS = """
    foresight foresight_overwhelming form form_overwhelming engine_play engine_play_overwhelming
    pace_samples pace_seconds pace_spread pace_look_seconds
    copied_moves copied_common_lines too_good_field too_good_par too_good_lead too_good_undos
"""
# Nothing is connected to. Every other test here depends on SPIDER_DATA_DIR.
SETTINGS = {
    "DATABASE_URL": ["", "postgres://a:b@localhost/c", "postgres://a@/c?host=/run/postgresql"],
    "EMAIL_URL": ["", "dummymail://", "smtp://host", "smtp+tls://host", "smtp+ssl://host"],
    "REDIS_URL": ["", "redis://localhost:6379"],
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
COMPOSE_SETTINGS = ["WEB_PORT", "WEB_PROCESSES"]

ENGINE = """
    SUIT_COUNTS Action Card Cards Command GameState Malformed MalformedRecord Move Position Record
    Refusal Rules SpiderError Status UnreadableFile commitment parse_action position read_cards
    read_record read_records read_rules read_seed read_suits shuffle suggest
"""


def family_of(error):
    return [error, *(each for child in error.__subclasses__() for each in family_of(child))]


def read_settings():
    modules = (ROOT / "spider_site/settings").glob("[a-z]*.py")
    names = (pair for module in modules for pair in runpy.run_path(module).items())
    return {name: value for name, value in names if name.isupper()}


@pytest.mark.parametrize("address", PAGES.split())
def test_the_page_is_there(address):
    assert is_valid_path(address.replace("ID", "a" * 20))


def test_the_error_codes_are_in_use():
    import_module(settings.ROOT_URLCONF)  # and so every view, and every error
    codes = {getattr(error, "code", None) for error in family_of(engine.SpiderError)}
    apps = ("accounts", "games", "plumbing", "spider_site")
    files = (file for app in apps for file in (ROOT / app).rglob("*.py"))
    # In the settings, "timeout" is an option of the database's.
    source = "".join(file.read_text() for file in files if file.parent.name != "settings")

    assert set(CODES.split()) - codes == set()
    assert [code for code in PLAIN_CODES.split() if f'"{code}"' not in source] == []


@pytest.mark.parametrize("usage", COMMANDS)
def test_the_command_takes_its_arguments(usage):
    required, _, optional = usage.rstrip("]").partition("[")
    name, *arguments = required.split()
    parser = load_command_class(get_commands()[name], name).create_parser("spider", name)

    for given in (arguments, arguments + optional.split()):
        _, unknown = parser.parse_known_args(given)
        assert unknown == []


@pytest.mark.parametrize("name", SETTINGS)
def test_each_value_of_the_setting_has_its_own_effect(name, monkeypatch):
    # The mail settings change this, and it must be put back.
    monkeypatch.setattr(DNS_NAME, "_fqdn", "localhost", raising=False)
    effects = []
    for value in SETTINGS[name]:
        monkeypatch.setenv(name, value)
        effects.append(read_settings())

    assert [effects.count(effect) for effect in effects] == [1] * len(effects)
    assert read_settings() == effects[-1], "the settings differ from one reading to the next"


@pytest.mark.parametrize("name", COMPOSE_SETTINGS)
def test_compose_reads_the_setting(name):
    assert f"${{{name}:" in (ROOT / "docker-compose.yml").read_text()


def test_the_engine_exports_its_names():
    assert set(ENGINE.split()) - set(engine.__all__) == set()


def test_the_python_examples_work():
    record = engine.read_record({"suits": 2, "seed": "42", "actions": "deal"})
    opening = engine.GameState.start(engine.Rules.CLASSIC, engine.shuffle("42", suits=2))
    actions = [engine.parse_action(text) for text in record.actions]
    evidence = weigh(opening, actions)

    assert record.start() == opening
    assert engine.position(opening.apply(*actions))["stock"] == 40
    assert engine.suggest(engine.position(opening)) in opening.legal_actions()
    assert evidence.peak >= evidence.final == evidence.by_seq[1]


def test_the_solver_takes_its_options():
    """It is not run, since compiling it takes seconds. tests/solver runs it."""
    options = {"seconds": 10, "shorten": False, "style": Style(), "on_progress": print}

    assert inspect.signature(solve).bind("a state", **options)
    assert inspect.signature(warm_up).bind()
