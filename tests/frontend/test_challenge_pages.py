import io
import re
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.challenges.actions.boards import settle_due
from games.challenges.dailies import todays_dailies
from games.challenges.models import Challenge, Entry
from games.standings.actions import add_up_next_daily
from tests.frontend.test_statistics_page import words
from tests.support import PASSWORD, enter, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

PAST_MIDNIGHT = timedelta(hours=12, minutes=5)
PAST_DEADLINE = timedelta(hours=14, minutes=5)


def page_of(challenge):
    return f"/challenges/{challenge.public_id}/"


def start_of(challenge):
    return f"{page_of(challenge)}play/"


def first_button(api):
    """Where the front page's leads, and what it says."""
    html = api.get("/").text.partition('class="first-button"')[2]
    return re.search(r'(?:action|href)="(.*?)"', html)[1], re.search(r'primary".*?>(.*?)<', html)[1]


def table_of(game):
    return f"/games/{game['id']}/"


def end_the_day(clock):
    clock.shift(PAST_DEADLINE - PAST_MIDNIGHT)
    settle_due()
    while add_up_next_daily():
        pass


def sign_up(api, challenge, **fields):
    form = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD, **fields}
    return api.post(start_of(challenge), form, format="multipart")


def test_home_offers_the_three_deals(guest, dailies):
    html = guest.get("/").text
    assert [start_of(daily) in html for daily in dailies] == [True] * 3


def test_home_without_dailies_still_offers_free_play(guest):
    assert first_button(guest) == ("/practice/", "Play")
    assert all("not ready yet" in guest.get(address).text for address in ("/", "/rankings/"))


def test_home_shows_each_player_their_own_games(ada, bob, dailies):
    play(ada, enter(ada, dailies[0]), WIN_LINE)
    under_way = enter(ada, dailies[1])

    text = words(ada.get("/"))
    assert "One suit You are 1st of 1 so far. Your result Two suits Finish by" in text
    assert "Continue Four suits Hard Play" in text
    assert first_button(ada) == (table_of(under_way), "Continue your game")
    assert "/games/" not in bob.get("/").text


def test_a_visitors_first_button_goes_on_with_their_latest_game(guest, dailies):
    start_practice(guest)
    game = start_practice(guest)
    assert first_button(guest) == (table_of(game), "Continue your game")
    resign(guest, game)
    assert first_button(guest) == ("/practice/", "Play")


def test_a_members_first_button_is_the_next_daily_of_those_that_they_play(ada, dailies, clock):
    start_practice(ada)
    assert first_button(ada)[1] == "Continue your game"
    clock.shift(timedelta(minutes=16))
    assert first_button(ada) == (start_of(dailies[0]), "Play today’s daily")
    for daily in dailies[1:]:
        resign(ada, enter(ada, daily))
    assert first_button(ada) == ("/practice/", "Play")

    clock.shift(PAST_MIDNIGHT)
    for daily in todays_dailies()[1:]:
        assert first_button(ada)[0] == start_of(daily)
        resign(ada, enter(ada, daily))
    assert first_button(ada) == ("/practice/", "Play")


def test_a_regular_finds_yesterdays_points(ada, bob, make_api, dailies, clock):
    play(bob, enter(bob, dailies[0]), WIN_LINE)
    for daily in dailies:
        resign(ada, play(ada, enter(ada, daily), WIN_LINE[:1] if daily.suits == 1 else []))
    clock.shift(PAST_MIDNIGHT)
    assert "Yesterday" not in words(ada.get("/"))
    end_the_day(clock)
    for daily in todays_dailies():
        resign(ada, enter(ada, daily))

    text = words(ada.get("/"))
    assert "Yesterday you earned 1 point. You have kept playing them for 2 days." in text
    assert "bob came first of 2. You came 2nd, and earned 1 point." in words(ada.get("/archive/"))
    assert "A daily is a game" not in text
    assert "A daily is a game" in words(make_api("cleo").get("/"))


def test_the_menu_marks_the_place_of_each_page(guest, daily):
    def place(address):
        menu = guest.get(address).text.partition('id="site-nav"')[2].partition("</nav>")[0]
        return re.findall(r'aria-current="\w+">(\w+)', menu)

    addresses = ["/", start_of(daily), "/how-to-play/", "/leagues/", page_of(daily), "/privacy/"]
    places = [["Play"], ["Play"], ["Learn"], ["Friends"], ["Rankings"], []]
    assert list(map(place, addresses)) == places


def test_learn_offers_the_coach_for_games_that_were_played_and_have_ended(ada, bob):
    lost = resign(ada, play(ada, start_practice(ada), ["deal"]))
    resign(ada, start_practice(ada))
    play(ada, start_practice(ada), ["deal"])

    assert re.findall(r"/games/([^/]+)/replay/", ada.get("/learn/").text) == [lost["id"]]
    assert "/games/" not in bob.get("/learn/").text


def test_yesterdays_game_is_offered_until_its_deadline(ada, daily, clock):
    table = f"/games/{enter(ada, daily)['id']}/"
    clock.shift(PAST_MIDNIGHT)
    assert first_button(ada) == (table, "Continue your game")
    assert "Finish by Sun 16 Jun, 02:00 UTC" in words(ada.get("/"))

    clock.shift(timedelta(hours=2))
    assert table not in ada.get("/").text
    assert "Your result" in ada.get(page_of(daily)).text


def test_reading_the_terms_starts_nothing(ada, daily):
    html = ada.get(start_of(daily)).text
    assert "You get one try" in html
    assert "The clock does not stop" in html
    assert "Sun 16 Jun, 02:00 UTC" in html
    assert not Entry.objects.exists()


def test_starting_twice_leads_to_one_game(ada, daily):
    responses = [ada.post(start_of(daily)), ada.post(start_of(daily))]
    assert {r.url for r in responses} == {f"/games/{Entry.objects.get().result.game.public_id}/"}


def test_a_regular_starts_with_one_post(ada, dailies):
    form = f'<form method="post" action="{start_of(dailies[1])}">'
    assert [form in ada.get(page).text for page in ("/", page_of(dailies[1]))] == [False] * 2
    enter(ada, dailies[0])
    assert [form in ada.get(page).text for page in ("/", page_of(dailies[1]))] == [True] * 2
    assert Entry.objects.count() == 1


def test_play_after_the_log_in_lapsed_leads_to_log_in(guest, daily):
    assert guest.post(start_of(daily)).url == f"/accounts/login/?next={start_of(daily)}"


def test_signing_up_beside_the_terms_deals_the_cards(guest, daily):
    refused = sign_up(guest, daily, password2="a slip of the thumb").text
    assert ("same password" in refused, "You get one try" in refused) == (True, True)
    assert not User.objects.exists()
    table = sign_up(guest, daily).url
    entry = Entry.objects.get(player__username="zoe")
    assert (table, entry.result.traces.exists()) == (f"/games/{entry.result.game.public_id}/", True)
    assert guest.get(table).status_code == 200


def test_the_clock_waits_for_a_verified_address(guest, daily, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
    assert "The game waits" in guest.get(start_of(daily)).text
    assert sign_up(guest, daily, email="zoe@example.com").url == "/accounts/confirm-email/"
    link = re.search(r"/accounts/confirm-email/\S+", mailoutbox[0].body)[0]
    assert guest.post(link).url == start_of(daily)
    assert not Entry.objects.exists()


@pytest.mark.parametrize("mode", ["closed", "invite"])
def test_a_club_offers_a_stranger_only_log_in(guest, daily, settings, mode):
    settings.SPIDER_SIGNUP = mode
    for response in (guest.get(start_of(daily)), sign_up(guest, daily)):
        assert "Log in to play" in response.text
        assert "Sign up" not in response.text
    assert not User.objects.exists()


def test_an_invite_is_spent_on_the_way_in(guest, daily, settings):
    settings.SPIDER_SIGNUP = "invite"
    link = io.StringIO()
    call_command("invite", stdout=link)
    guest.get(re.search(r"/accounts/signup/\S+", link.getvalue())[0])
    assert sign_up(guest, daily).url.startswith("/games/")
    assert User.objects.get().invite


def test_starting_needs_the_csrf_token(make_user, daily):
    client = Client(enforce_csrf_checks=True)
    client.login(username=make_user("ada").username, password=PASSWORD)
    response = client.post(start_of(daily))
    assert response.status_code == 403
    assert "That form has expired" in response.text
    assert not Entry.objects.exists()


def test_starting_after_midnight_says_why_not(ada, daily, clock):
    clock.shift(PAST_MIDNIGHT)
    assert "That daily has closed" in ada.post(start_of(daily), follow=True).text
    assert not Entry.objects.exists()


def test_the_seed_shows_only_once_settled(guest, daily, clock):
    def read():
        return guest.get(page_of(daily)).text.replace(daily.deal.commitment, "COMMITMENT")

    def shows_seed():
        return f">{WIN_SEED}<" in read()

    assert "COMMITMENT" in read()
    assert ("can start for another" in read(), shows_seed()) == (True, False)
    clock.shift(PAST_DEADLINE)
    assert ("too late to start" in read(), shows_seed()) == (True, False)
    settle_due()
    assert ("results are final" in read(), shows_seed()) == (True, True)


def test_par_shows_when_there_is_one_but_its_line_does_not(guest, daily):
    Challenge.objects.filter(pk=daily.pk).update(secret_line="")
    assert "<dt>Par</dt>" not in guest.get(page_of(daily)).text
    Challenge.objects.filter(pk=daily.pk).update(secret_line="a1b c2d deal")
    html = guest.get(page_of(daily)).text
    assert "won in 3 moves" in html
    assert "a1b c2d" not in html


@pytest.mark.parametrize("address", [page_of, start_of])
def test_a_challenge_does_not_exist_before_it_opens(guest, daily, clock, address):
    clock.shift(timedelta(days=-1))
    assert guest.get(address(daily)).status_code == 404


@pytest.mark.parametrize("challenge_id", ["nothing", "%00", "x" * 500])
def test_a_bad_id_is_not_found(guest, challenge_id):
    response = guest.get(f"/challenges/{challenge_id}/")
    assert response.status_code == 404
    assert "This page was not found" in response.text


def test_a_settled_deal_can_be_checked_watched_and_finished(ada, bob, daily, clock):
    game = play(ada, enter(ada, daily), ["deal"])
    table = f"/games/{game['id']}/"
    finish = f"{table}finish/"
    assert ada.post(finish).status_code == 403
    assert "is final from <time" in ada.get(table).text
    offers = [f"printf %s {WIN_SEED} |", "/solution/"]
    assert [offer in ada.get(page_of(daily)).text for offer in offers] == [False] * 2
    assert finish not in ada.get(table).text
    clock.shift(PAST_DEADLINE)
    settle_due()
    assert [offer in ada.get(page_of(daily)).text for offer in offers] == [True] * 2

    assert finish in ada.get(table).text
    assert finish not in bob.get(table).text
    assert bob.post(finish).status_code == 404
    copy = ada.get(f"/api/v1{ada.post(finish).url}").json()
    assert (copy["columns"], copy["status"], copy["ranked"]) == (game["columns"], "playing", False)


def test_only_an_ended_game_has_a_result_to_share(ada, bob, daily):
    game = enter(ada, daily)
    assert "Share your result" not in ada.get(page_of(daily)).text
    play(ada, game, WIN_LINE)
    assert "1,193" in ada.get(page_of(daily)).text
    assert "Share your result" not in bob.get(page_of(daily)).text


def test_link_previews_use_the_public_address(guest, daily, settings):
    def tags(address):
        return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', guest.get(address).text))

    settings.SPIDER_PUBLIC_URL = "https://spider.example"
    preview = tags(page_of(daily))
    assert preview["url"] == f"https://spider.example{page_of(daily)}"
    assert preview["title"] == "One suit · 15 June 2030"
    assert "same cards for everyone" in preview["description"]
    assert finders.find(preview["image"].removeprefix("https://spider.example/static/"))
    assert tags("/how-to-play/")["image"] == preview["image"]


def test_a_request_to_another_host_is_refused_with_no_preview(guest):
    response = guest.get("/", headers={"host": "not a host"})
    assert response.status_code == 400
    assert "og:url" not in response.text


def test_a_barred_regular_is_told_before_the_clock_starts_that_the_game_will_not_rank(ada, dailies):
    enter(ada, dailies[0])
    User.objects.filter(pk=ada.user.pk).update(barred=True)
    address = f"/challenges/{dailies[1].public_id}/play/"

    told = ada.post(address, {}, format="multipart").text
    assert "will get no place" in told
    assert "You get one try" not in told
    assert ada.user.games.count() == 1
    assert ada.post(address, {"barred": ""}, format="multipart").status_code == 302
