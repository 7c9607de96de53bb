import re
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.challenges.actions.results import settle_due
from games.challenges.models import Challenge, Entry
from games.standings.actions import reckon_next
from tests.support import PASSWORD, enter, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

PAST_MIDNIGHT = timedelta(hours=12, minutes=5)
PAST_DEADLINE = timedelta(hours=14, minutes=5)


def page_of(challenge):
    return f"/challenges/{challenge.public_id}/"


def start_of(challenge):
    return f"{page_of(challenge)}play/"


def test_home_offers_the_three_deals(guest, dailies):
    html = guest.get("/").text
    assert [start_of(daily) in html for daily in dailies] == [True] * 3
    assert "Saturday 15 June" in html


def test_home_without_deals_asks_for_patience(guest):
    response = guest.get("/")
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "Still shuffling" in response.text


def test_home_shows_each_player_their_own_games(ada, bob, dailies):
    won = play(ada, enter(ada, dailies[0]), WIN_LINE)
    enter(ada, dailies[1])
    resign(ada, enter(ada, dailies[2]))

    html = ada.get("/").text
    assert f"<b>You won</b> with {won['score']:,} points" in html
    assert "Resume two suits" in html
    assert "<b>You resigned</b> with 0 of 8 runs" in html
    assert "/games/" not in bob.get("/").text


def test_home_offers_a_practice_game_under_way(guest, dailies):
    game = start_practice(guest)
    assert "Resume practice" not in guest.get("/").text
    play(guest, game, ["deal"])
    assert f'{game["id"]}/">Resume practice' in guest.get("/").text
    resign(guest, game)
    assert "Resume practice" not in guest.get("/").text


def test_home_recalls_yesterday_in_fixed_queries(ada, bob, dailies, clock):
    resign(bob, enter(bob, dailies[0]))
    for daily in dailies:
        resign(ada, enter(ada, daily))
    clock.shift(PAST_DEADLINE)
    settle_due()
    while reckon_next():
        pass
    bob.get("/")

    with CaptureQueriesContext(connection) as queries:
        assert "1st of 2 in one suit" in bob.get("/").text
        for_one = len(queries)
    with CaptureQueriesContext(connection) as queries:
        html = ada.get("/").text
    assert len(queries) == for_one
    assert "1-day streak" in html
    assert f'"{page_of(dailies[0])}">2nd of 2 in one suit' in html


def test_only_staff_get_a_link_to_the_admin(ada, make_api, dailies):
    assert 'href="/admin/"' not in ada.get("/").text
    assert 'href="/admin/"' in make_api("sam", is_staff=True).get("/").text


def test_yesterdays_game_is_offered_until_its_deadline(ada, daily, clock):
    table = f"/games/{enter(ada, daily)['id']}/"
    assert "still on" not in ada.get("/").text

    clock.shift(PAST_MIDNIGHT)
    html = ada.get("/").text
    assert "One suit, 15 June 2030: your game is still on" in html
    assert table in html

    clock.shift(timedelta(hours=2))
    assert table not in ada.get("/").text
    assert "Time ran out" in ada.get(page_of(daily)).text


def test_reading_the_terms_starts_nothing(ada, daily):
    html = ada.get(start_of(daily)).text
    assert "One attempt" in html
    assert "The clock never pauses" in html
    assert "Sun 16 Jun, 02:00 UTC" in html
    assert not Entry.objects.exists()


def test_starting_twice_leads_to_one_game(ada, daily):
    responses = [ada.post(start_of(daily)), ada.post(start_of(daily)), ada.get(start_of(daily))]
    assert {r.url for r in responses} == {f"/games/{Entry.objects.get().game.public_id}/"}


def test_a_visitor_cannot_start(guest, daily):
    assert "Sign up to play" in guest.post(start_of(daily)).text
    assert not Entry.objects.exists()


def test_a_closed_club_offers_only_log_in(guest, daily, settings):
    settings.SPIDER_SIGNUP = "closed"
    html = guest.get(start_of(daily)).text
    assert "Log in to play" in html
    assert "/accounts/signup/" not in html


def test_starting_needs_the_csrf_token(make_user, daily):
    client = Client(enforce_csrf_checks=True)
    client.login(username=make_user("ada").username, password=PASSWORD)
    response = client.post(start_of(daily))
    assert response.status_code == 403
    assert "That form has expired" in response.text
    assert not Entry.objects.exists()


def test_starting_after_midnight_says_why_not(ada, daily, clock):
    clock.shift(PAST_MIDNIGHT)
    assert "That deal has closed" in ada.post(start_of(daily), follow=True).text
    assert not Entry.objects.exists()


def test_the_seed_shows_only_once_settled(guest, daily, clock):
    def read():
        return guest.get(page_of(daily)).text.replace(daily.deal.commitment, "COMMITMENT")

    def shows_seed():
        return f">{WIN_SEED}<" in read()

    assert "COMMITMENT" in read()
    assert ("Open for play" in read(), shows_seed()) == (True, False)
    clock.shift(PAST_DEADLINE)
    assert ("Closed to new games" in read(), shows_seed()) == (True, False)
    settle_due()
    assert ("results are final" in read(), shows_seed()) == (True, True)


def test_par_shows_when_there_is_one_but_its_line_does_not(guest, daily):
    Challenge.objects.filter(pk=daily.pk).update(secret_solution="")
    assert "<dt>Par</dt>" not in guest.get(page_of(daily)).text
    Challenge.objects.filter(pk=daily.pk).update(secret_solution="a1b c2d deal")
    html = guest.get(page_of(daily)).text
    assert "<dd>3 moves</dd>" in html
    assert "a1b c2d" not in html


@pytest.mark.parametrize("address", [page_of, start_of])
def test_a_challenge_does_not_exist_before_it_opens(guest, daily, clock, address):
    clock.shift(timedelta(days=-1))
    assert guest.get(address(daily)).status_code == 404


@pytest.mark.parametrize("challenge_id", ["nothing", "%00", "x" * 500])
def test_a_bad_id_is_not_found(guest, challenge_id):
    response = guest.get(f"/challenges/{challenge_id}/")
    assert response.status_code == 404
    assert "No such page" in response.text


def test_a_settled_deal_can_be_checked_watched_and_finished(ada, bob, daily, clock):
    game = play(ada, enter(ada, daily), ["deal"])
    table = f"/games/{game['id']}/"
    finish = f"{table}finish/"
    assert ada.post(finish).status_code == 403
    assert "replays open <time" in ada.get(table).text
    offers = [f"printf %s {WIN_SEED} |", "/solution/", finish]
    assert [offer in ada.get(page_of(daily)).text for offer in offers] == [False] * 3
    clock.shift(PAST_DEADLINE)
    settle_due()
    assert [offer in ada.get(page_of(daily)).text for offer in offers] == [True] * 3

    assert finish in ada.get(table).text
    assert finish not in bob.get(table).text
    assert bob.post(finish).status_code == 404
    copy = ada.get(f"/api/v1{ada.post(finish).url}").json()
    assert (copy["columns"], copy["status"], copy["ranked"]) == (game["columns"], "playing", False)


def test_only_an_ended_game_has_a_result_to_share(ada, bob, daily):
    game = enter(ada, daily)
    assert "Share your result" not in ada.get(page_of(daily)).text
    play(ada, game, WIN_LINE)
    assert "level with par" in ada.get(page_of(daily)).text
    assert "Share your result" not in bob.get(page_of(daily)).text


def test_link_previews_use_the_public_address(guest, daily, settings):
    def tags(address):
        return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', guest.get(address).text))

    settings.SPIDER_PUBLIC_URL = "https://spider.example"
    preview = tags(page_of(daily))
    assert preview["url"] == f"https://spider.example{page_of(daily)}"
    assert preview["title"] == "One suit · 15 June 2030"
    assert f"Par is {daily.par} moves" in preview["description"]
    assert finders.find(preview["image"].removeprefix("https://spider.example/static/"))
    assert tags("/how-to-play/")["image"] == preview["image"]


def test_a_request_to_another_host_is_refused_with_no_preview(guest):
    response = guest.get("/", headers={"host": "not a host"})
    assert response.status_code == 400
    assert "og:url" not in response.text
