"""The pages that show a ladder game or a rating."""

import re
from datetime import timedelta

import pytest

from games.fairplay.actions.judging import judge, open_case
from games.fairplay.models import Verdict
from games.ladder.actions.starting import expire_ladder_games
from games.ladder.models import LadderGame, Rating
from games.leagues.actions.membership import join, start_league
from games.play.models import Game
from tests.desk.support import page_of, post
from tests.fairplay.support import make_reviewer
from tests.ladder.support import climb, rate_all, start
from tests.support import PASSWORD
from tests.vectors import WIN_LINE

pytestmark = pytest.mark.usefixtures("known_cards")

PLAY = "/ladder/1/play/"


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


def rated(user, value, games, suits=1):
    Rating.objects.create(player=user, suits=suits, value=value, games=games)


def test_only_a_post_deals_and_a_second_finds_the_same_game(ada, clock):
    assert "Every game counts" in words(ada.get(PLAY))
    assert not Game.objects.exists()

    table = post(ada, PLAY).url
    clock.shift(timedelta(hours=1))
    assert post(ada, PLAY).url == table
    assert table in ada.get("/ladder/").text
    clock.shift(timedelta(hours=24))
    assert "Continue" not in ada.get("/ladder/").text
    assert post(ada, PLAY).url != table
    assert ada.get("/ladder/3/play/").status_code == 404


def test_a_game_that_ran_out_is_told_of_for_the_next_few(ada, dailies, clock):
    game = start(ada)
    clock.shift(timedelta(hours=25))
    list(expire_ladder_games())
    rate_all()

    change = -LadderGame.objects.get().change
    news = f"Time ran out on a game against the computer. Your rating fell by {change}"
    for page in map(ada.get, ("/", "/ladder/")):
        assert news in words(page)
        assert f'href="/games/{game["id"]}/">See the result' in page.text
    for _ in range(3):
        assert news in words(ada.get("/ladder/"))
        climb(ada)
    assert "Time ran out" not in words(ada.get("/ladder/"))


def test_a_visitor_signs_up_on_the_way_and_a_lapsed_log_in_deals_nothing(guest):
    assert post(guest, PLAY).url == f"/accounts/login/?next={PLAY}"
    assert not Game.objects.exists()

    answer = post(guest, PLAY, username="zoe", password1=PASSWORD, password2=PASSWORD)
    assert answer.url == f"/games/{LadderGame.objects.get().result.game.public_id}/"


def test_a_barred_player_is_told_before_the_deal(ada, make_api):
    judge(open_case(ada.user), make_reviewer(make_api).user, Verdict.Kind.BAR, "Seen.")

    assert "this game will not be rated" in words(post(ada, PLAY))
    assert post(ada, PLAY, barred="").status_code == 302


def test_the_ladder_sets_ratings_among_the_house(ada, bob, guest):
    rated(ada.user, 1700, 3)
    rated(bob.user, 1790, 12)

    page = words(ada.get("/ladder/?page=1"))
    order = ["Master Computer player 2000", "1 bob", "Expert", "ada You 3 of 10 games", "Club"]
    assert sorted(order, key=page.index) == order
    glance = words(ada.get("/ladder/"))
    assert "1790 Expert The next computer player to beat 1790" in glance
    assert ("Master" in glance, "Club" in glance) == (False, False)
    assert "ada" not in words(guest.get("/ladder/")).split()
    assert guest.get("/ladder/?suits=3").status_code == 400
    assert guest.get("/ladder/?following=true").status_code == 302


def test_a_league_shows_its_members_ratings(ada, bob, make_user, daily):
    league = start_league(ada.user, "Ours", [1], "week")
    join(bob.user, league.invite)
    assert "Ratings" not in words(ada.get(f"/leagues/{league.public_id}/"))
    rated(ada.user, 1900, 2, suits=4)
    rated(bob.user, 1600, 10)
    rated(make_user("outsider"), 2100, 10)

    page = words(ada.get(f"/leagues/{league.public_id}/")).replace("\N{EN DASH}", "-")
    assert "bob 1600 - ada - 1900?" in page
    assert "outsider" not in page


def test_every_page_about_a_game_opens_for_anyone_once_it_ends(ada, guest, make_api, daily):
    game, unfinished = climb(ada, WIN_LINE), start(ada)
    address, rita = f"/games/{game['id']}/", make_reviewer(make_api)

    assert "Club’s game" in words(guest.get(f"{address}house/club/"))
    assert game["commitment"] in words(guest.get(f"{address}replay/"))
    assert game["seed"] in words(guest.get(address))
    assert "One suit · 1770 so far" in words(guest.get("/players/ada/"))
    assert guest.get(f"{address}house/god/").status_code == 404
    assert ada.get(f"/games/{unfinished['id']}/house/club/").status_code == 409
    assert "Start again" not in words(ada.get(f"/games/{unfinished['id']}/"))

    case = open_case(ada.user)
    assert "Rating 1770 (+270)" in words(rita.get(page_of(case), {"game": game["id"]}))
    assert "when the game ends" in words(rita.get(page_of(case), {"game": unfinished["id"]}))
    judge(case, rita.user, Verdict.Kind.DISQUALIFY, "Seen.", [LadderGame.objects.earliest("pk").pk])
    assert "Rated game" in words(ada.get("/decisions/"))
