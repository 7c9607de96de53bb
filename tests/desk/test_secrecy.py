import re

import pytest
from rest_framework.test import APIClient

from frontend.desk.exhibits import FRAMES_PER_PAGE
from games.engine import GameState, Rules, parse_action, snapshot
from games.engine.cards import format_cards, parse_cards
from games.play.models import Deal, Game, Move
from tests.desk.support import (
    LOG,
    QUEUE,
    flag_copy,
    page_of,
    play_out,
    route_of,
    settle,
    strong_case,
)
from tests.support import PASSWORD, error_of
from tests.vectors import WIN_LINE

JSON = "application/json"


@pytest.fixture
def entry(daily):
    source, copy = (play_out(daily, name, WIN_LINE[:3]) for name in ("first", "eve"))
    flag_copy(copy, source)
    return copy


@pytest.fixture
def case(entry):
    return strong_case(entry)


def swap_deal(challenge):
    """Other cards and other moves, with the same results and times."""
    cards = parse_cards(challenge.deal.secret_cards)[::-1]
    Deal.objects.filter(pk=challenge.deal_id).update(
        secret_seed="another", secret_cards=format_cards(cards)
    )
    state = GameState.start(Rules.CLASSIC, cards)
    for seq, action in enumerate(["deal", "undo", "deal"]):
        state = state.apply(parse_action(action))
        Move.secret_rows.filter(seq=seq).update(action=action)
    Game.objects.update(secret_snapshot=snapshot.dump(state))


def everything_read(api, case, entry):
    pages = [api.get(a).text for a in (page_of(case), route_of(case, entry, "frames"), QUEUE)]
    charts = api.get(route_of(case, entry, "charts")).json()
    changing = r'csrfmiddlewaretoken" value="\w+|now|\w+\sseconds?\sago'
    return [re.sub(changing, "", page) for page in pages], charts


def test_two_sealed_deals_look_the_same(rita, daily, entry, case):
    before = everything_read(rita, case, entry)
    swap_deal(daily)
    assert everything_read(rita, case, entry) == before

    (page, *_), charts = before
    assert "A copied line." in page
    assert (len(charts["seconds"]), charts["foresight"]) == (4, [])
    assert error_of(rita.get(route_of(case, entry, "frames"), HTTP_ACCEPT=JSON)) == (403, "sealed")


def test_two_settled_deals_do_not(rita, daily, entry, clock):
    settle(clock)
    flag_copy(entry, daily.entries.get(player__username="first"))
    case = strong_case(entry)
    (page, frames, _), _ = everything_read(rita, case, entry)
    swap_deal(daily)
    (other_page, other_frames, _), _ = everything_read(rita, case, entry)
    assert page != other_page
    assert frames != other_frames


def test_a_settled_replay_shows_the_hidden_cards_a_page_at_a_time(rita, daily, clock):
    entry = play_out(daily, "eve", ["deal", "undo"] * (FRAMES_PER_PAGE // 2))
    route = route_of(strong_case(entry), entry, "frames")
    settle(clock)
    first, second = (rita.get(route, {"start": n}).json()["results"] for n in (0, FRAMES_PER_PAGE))
    assert [frame["seq"] for frame in first + second] == list(range(FRAMES_PER_PAGE + 1))
    cards = daily.deal.secret_cards.split()
    assert first[0]["face_down"][0] == cards[0:50:10]
    assert first[0]["next_deal"] == cards[54:64]
    for start in ("-1", "x", "999"):
        assert error_of(rita.get(route, {"start": start}, HTTP_ACCEPT=JSON)) == (
            400,
            "no_such_position",
        )


def test_only_reviewers_by_session_get_in(rita, bob, make_api, entry, case, clock):
    settle(clock)
    log_in = {"username": "rita", "password": PASSWORD}
    token = APIClient().post("/api/v1/auth/token/", log_in).json()["token"]
    by_token = APIClient(HTTP_AUTHORIZATION=f"Token {token}")
    other_staff = make_api("sam", is_staff=True)
    data = [route_of(case, entry, part) for part in ("frames", "charts")]
    for address in (QUEUE, LOG, page_of(case), *data):
        statuses = [api.get(address).status_code for api in (rita, other_staff, bob, by_token)]
        assert statuses == [200, 403, 302, 302]


def test_a_case_opens_only_its_own_players_games(rita, daily, case, clock):
    settle(clock)
    someone_elses = daily.entries.get(player__username="first")
    for part in ("frames", "charts"):
        assert rita.get(route_of(case, someone_elses, part)).status_code == 404
