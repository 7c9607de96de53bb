import json
import logging

import pytest
from django.db import IntegrityError, OperationalError, transaction

from games.challenges import dailies
from games.play.models import Deal
from plumbing import limits
from spider_site.operations.logs import JSONFormatter, TextFormatter
from tests.harness.site import Site
from tests.support import enter, play

SEED = "5eed" * 16


def test_metrics_need_the_token_and_name_routes_not_ids(ada, daily, settings):
    game = play(ada, enter(ada, daily), ["deal"])
    assert ada.get("/metrics", HTTP_AUTHORIZATION="Bearer ").status_code == 404

    settings.SPIDER_METRICS_TOKEN = "let-me-in"
    text = ada.get("/metrics", HTTP_AUTHORIZATION="Bearer let-me-in").content.decode()

    assert ada.get("/metrics", HTTP_AUTHORIZATION="Bearer guess").status_code == 404
    assert 'route="/api/v1/games/<str:game_id>/moves/",status="200"}' in text
    assert "spider_days_in_stock 3.0" in text
    assert game["id"] not in text


@pytest.mark.parametrize("formatter", [JSONFormatter(), TextFormatter()], ids=["json", "text"])
def test_logs_hold_no_seed_card_line_or_password(daily, caplog, formatter):
    secrets = [
        SEED,
        daily.deal.secret_cards[:11],
        daily.secret_line[:19],
        "hunter2",
        "1-abc-def",
    ]
    try:
        with transaction.atomic():
            Deal.objects.create(
                rules="classic", suits=3, secret_seed=SEED, secret_cards=daily.deal.secret_cards
            )
    except IntegrityError:
        logging.getLogger("games").exception(
            "%s %s %s at postgres://spider:%s@db/ in /accounts/password/reset/key/%s/", *secrets
        )

    line = formatter.format(caplog.records[-1])
    assert "deal_suit_count" in line
    assert [secret for secret in secrets if secret in line] == []


def test_the_access_log_is_structured(ada, caplog):
    with caplog.at_level(logging.INFO, "spider.access"):
        ada.get("/api/v1/players/ada/?page=private")

    line = json.loads(JSONFormatter().format(caplog.records[-1]))
    assert (line["route"], line["status"]) == ("/api/v1/players/<str:username>/", 200)
    assert "private" not in str(line)


def test_without_a_database_the_site_is_alive_but_not_ready(guest, monkeypatch):
    def away(day):
        raise OperationalError("connection refused")

    monkeypatch.setattr(dailies, "_stored", away)
    guest.raise_request_exception = False
    answers = [guest.get(path) for path in ("/livez", "/healthz", "/api/v1/daily/", "/")]

    assert [answer.status_code for answer in answers] == [200, 503, 503, 503]
    assert "not working just now" in answers[-1].content.decode()
    assert answers[-1]["Retry-After"]


def test_an_https_site_passes_djangos_deployment_checks(tmp_path):
    arguments = ("check", "--deploy", "--fail-level", "WARNING")
    result = Site(tmp_path, SPIDER_PUBLIC_URL="https://spider.example.org").run(*arguments)

    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (3 silenced)" in result.stdout


def test_several_processes_without_redis_is_a_clear_error(tmp_path):
    result = Site(tmp_path).run("serve", "--processes", "2")

    assert result.returncode == 1
    assert "need REDIS_URL" in result.stderr


def test_the_scraper_is_answered_when_its_address_is_over_every_limit(guest, settings, monkeypatch):
    settings.SPIDER_METRICS_TOKEN = "let-me-in"
    monkeypatch.setattr(limits, "count_up", lambda *_: 10**9)

    assert guest.get("/metrics").status_code == 429
    assert guest.get("/metrics", HTTP_AUTHORIZATION="Bearer let-me-in").status_code == 200
