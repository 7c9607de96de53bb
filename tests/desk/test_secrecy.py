import re
from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from rest_framework.test import APIClient

from frontend.desk.game_data import FRAMES_PER_PAGE
from games.engine import GameState, Rules, parse_action, snapshot
from games.engine.cards import format_cards, parse_cards
from games.fairplay.actions import judging, reporting
from games.fairplay.models import Appeal, Case, Report, Signal
from games.play.models import Deal, Game, StoredMove
from games.results.models import Result
from tests.desk.support import (
    LOG,
    QUEUE,
    decide,
    flag_copy,
    page_of,
    play_out,
    route_of,
    settle,
    strong_case,
)
from tests.fairplay.support import flag
from tests.support import PASSWORD, error_of
from tests.vectors import WIN_LINE

JSON = "application/json"


@pytest.fixture
def result(daily):
    source, copy = (play_out(daily, name, WIN_LINE[:3]) for name in ("first", "eve"))
    flag_copy(copy, source)
    return copy


@pytest.fixture
def case(result):
    return strong_case(result)


def swap_deal(challenge):
    """Other cards, moves and pauses, and other words for all that is said about them."""
    cards = parse_cards(challenge.deal.secret_cards)[::-1]
    Deal.objects.filter(pk=challenge.deal_id).update(
        secret_seed="another", secret_cards=format_cards(cards)
    )
    state = GameState.start(Rules.CLASSIC, cards)
    for seq, action in enumerate(["deal", "undo", "deal"]):
        state = state.apply(parse_action(action))
        StoredMove.secret_rows.filter(seq=seq).update(
            action=action, at=F("at") + timedelta(seconds=seq)
        )
    Game.objects.update(secret_snapshot=snapshot.dump(state))
    Signal.objects.update(sentence="Another sentence.", value=F("value") + 1)
    Report.objects.update(comment="The other king.")
    Appeal.objects.update(text="The other ace.")


def everything_read(api, case, result):
    parts = [route_of(case, result, part) for part in ("frames", "charts")]
    with time_machine.travel(result.entry.challenge.settles_at, tick=False):
        pages = [api.get(address).text for address in (page_of(case), *parts, QUEUE, LOG)]
    return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", page) for page in pages]


@pytest.mark.parametrize("kind", ["disqualify", "bar"])
def test_two_sealed_deals_look_the_same(rita, bob, daily, result, kind):
    case = flag(result, **{each: 4 for each in Signal.Kind.values if each != "copied"})
    reporting.report(bob.user, result.game.public_id, "cheating", "The king was next.")
    verdict = judging.judge(case, rita.user, kind, "A bot.", [result.pk])
    reporting.appeal(result.player, verdict.public_id, "The ace was next.")
    cases = Case.objects.order_by("pk")

    before = [everything_read(rita, case, result) for case in cases]
    swap_deal(daily)
    assert [everything_read(rita, case, result) for case in cases] == before

    assert all(f"<h3>{label}</h3>" in before[1][0] for label in Signal.Kind.labels)
    for part in ("frames", "charts"):
        assert error_of(rita.get(route_of(case, result, part), HTTP_ACCEPT=JSON)) == (403, "sealed")


def test_an_appeal_is_not_refused_until_it_can_be_read(rita, result, case, clock):
    verdict = judging.judge(case, rita.user, "bar", "A bot.")
    reporting.appeal(result.player, verdict.public_id, "The ace was next.")
    appealed = Case.objects.get(status="open")
    assert "cannot be refused unread" in decide(rita, appealed, "uphold").text

    settle(clock)
    assert "The ace was next." in rita.get(page_of(appealed)).text
    assert decide(rita, appealed, "uphold").status_code == 302


def test_two_settled_deals_do_not(rita, daily, result, clock):
    settle(clock)
    flag_copy(result, Result.objects.get(player__username="first"))
    case = strong_case(result)
    before = everything_read(rita, case, result)
    swap_deal(daily)
    after = everything_read(rita, case, result)
    assert [one != other for one, other in zip(before, after, strict=True)][:3] == [True] * 3


def test_a_settled_replay_shows_the_hidden_cards_a_page_at_a_time(rita, daily, clock):
    result = play_out(daily, "eve", ["deal", "undo"] * (FRAMES_PER_PAGE // 2))
    route = route_of(strong_case(result), result, "frames")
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


def test_only_reviewers_by_session_get_in(rita, bob, make_api, result, case, clock):
    settle(clock)
    log_in = {"username": "rita", "password": PASSWORD}
    token = APIClient().post("/api/v1/auth/token/", log_in).json()["token"]
    by_token = APIClient(HTTP_AUTHORIZATION=f"Token {token}")
    other_staff = make_api("sam", is_staff=True)
    data = [route_of(case, result, part) for part in ("frames", "charts")]
    for address in (QUEUE, LOG, page_of(case), *data):
        statuses = [api.get(address).status_code for api in (rita, other_staff, bob, by_token)]
        assert statuses == [200, 403, 302, 302]


def test_a_case_opens_only_its_own_players_games(rita, daily, case, clock):
    settle(clock)
    someone_elses = Result.objects.get(player__username="first")
    for part in ("frames", "charts"):
        assert rita.get(route_of(case, someone_elses, part)).status_code == 404
