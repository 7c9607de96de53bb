"""To an outsider, a site with a league answers everywhere as it would without it."""

from collections import defaultdict

import pytest
import time_machine
from django.db import transaction
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from games.leagues.models import League
from spider_site import urls
from tests.fairplay.support import catch_up, finish
from tests.leagues.support import ONE_CARD, end_the_week, join, start
from tests.secrecy.routes import addresses, same_secrets, visit


@pytest.fixture
def telling(ada, bob, guest, make_api, daily, clock, settings, monkeypatch):
    """The requests whose answers differ, among the addresses that `choose` keeps."""
    settings.SPIDER_RATE_LIMITS = False
    league, boss = start(ada), make_api("boss", is_staff=True, is_superuser=True)
    join(bob, league)
    game = finish(bob, daily, ONE_CARD).game
    finish(boss, daily)
    end_the_week(clock)
    catch_up()
    guest.get("/")
    values = {
        "league_id": [league["id"]],
        "game_id": [game.public_id],
        "challenge_id": [daily.public_id],
        "username": ["bob"],
        "object_id": [bob.user.pk],
        "day": [daily.date],
        "app_label": ["leagues"],
    }

    def requests(choose):
        for address in filter(choose, addresses(defaultdict(lambda: ["1"], values))):
            yield "GET", address
            if league["id"] in address:
                yield from (("POST", address), ("DELETE", address))
            elif daily.public_id in address or "standings" in address:
                yield "GET", f"{address}?league={league['id']}"

    def transcript(choose):
        same_secrets(monkeypatch)
        answers = {(api, r): visit(api, *r) for r in requests(choose) for api in (guest, boss)}
        return {key: (a.status_code, a.get("Location"), a.content) for key, a in answers.items()}

    def compare(choose):
        with time_machine.travel(timezone.now(), tick=False), transaction.atomic():
            before = transcript(choose)
            League.objects.all().delete()
            after = transcript(choose)
        return {key[1] for key in before if before[key] != after[key]}

    return compare


def test_no_page_or_route_tells_an_outsider_of_a_league(telling):
    # The schema is slow to build, and is built without the database.
    assert telling(lambda address: address != "/api/v1/schema/") == set()


def test_a_new_page_that_counts_leagues_is_found(telling, settings):
    leak = path("leak/", lambda request: HttpResponse(str(League.objects.count())))
    settings.ROOT_URLCONF = (leak, *urls.urlpatterns)

    assert telling(lambda address: "leak" in address) == {("GET", "/leak/")}
