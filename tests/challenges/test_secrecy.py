"""No hidden card or secret seed reaches anyone early."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from games.challenges.actions import create_challenge, settle_due
from games.challenges.models import Challenge, SpareDeal
from games.challenges.spares import DAILY_SHELVES
from games.engine import commitment, shuffle
from games.engine.cards import format_cards
from games.play.models import Deal, Game, Move
from tests.support import enter, error_of, fetch, play, resign, send
from tests.vectors import WIN_LINE, WIN_SEED

CHALLENGE_PARTS = ("", "leaderboard/", "field/", "positions/")
PARTS = ("", "moves/", "positions/", "record/", "review/", "review/positions/")


@pytest.fixture
def staff(make_api):
    return make_api("boss", is_staff=True, is_superuser=True)


def everything(api, daily, game):
    """Each route that touches this challenge or game, as `api` gets it."""
    paths = [
        "/",
        f"/challenges/{daily.public_id}/",
        f"/games/{game['id']}/",
        "/api/v1/daily/",
        f"/api/v1/daily/{daily.date}/",
        *(f"/api/v1/challenges/{daily.public_id}/{part}" for part in CHALLENGE_PARTS),
        *(f"/api/v1/{route}/" for route in ("archive", "players/ada", "players/ada/games")),
        "/api/v1/me/export/",
        f"/games/{game['id']}/replay/",
        *(f"/api/v1/games/{game['id']}/{part}" for part in PARTS),
    ]
    return [api.get(path) for path in paths] + admin_pages(api, daily, game)


def admin_pages(api, daily, game):
    stored = Game.objects.get(public_id=game["id"])
    paths = [
        *(f"/admin/{page}/" for page in ("play/game", "play/move", "challenges/entry")),
        "/admin/challenges/challenge/",
        f"/admin/play/game/{stored.pk}/change/",
        f"/admin/challenges/challenge/{daily.pk}/change/",
        f"/admin/challenges/entry/{stored.entry.pk}/change/",
    ]
    return [api.get(path) for path in paths]


def transcript(player, onlookers, daily):
    """All that a short game shows anyone, less ids, CSRF tokens and the commitment."""
    game = enter(player, daily)
    answers = []
    for action in ("a2b", "a6b", "a1a", "undo", "jump", "d1c", "deal", "undo", "a13j"):
        answers.append(send(player, game, action))
        answers.append(player.post(f"/api/v1/games/{game['id']}/hint/"))
        game = fetch(player, game).json()
    answers.append(send(player, {**game, "seq": 99}, "deal"))
    for _ in ("playing", "ended"):
        for api in (player, *onlookers):
            answers += everything(api, daily, game)
        resign(player, game)

    def tidy(text):
        text = text.replace(game["id"], "GAME").replace(commitment(daily.deal.seed), "COMMITMENT")
        text = re.sub(r"(/admin/\w+/\w+/)\d+/", r"\1PK/", text)
        return re.sub(r'"[A-Za-z0-9]{64}"', "CSRF", text)

    return [(a.status_code, tidy(a.get("Location", "") + a.content.decode())) for a in answers]


def test_deals_differing_only_in_unseen_cards_look_the_same(ada, bob, guest, staff, daily):
    # The game sees the ten top cards, the card under d's, and the stock's first row.
    seen = {43, *range(44, 64)}
    cards = list(shuffle(WIN_SEED, 1))
    unseen = [i for i in range(104) if i not in seen]
    twin = cards.copy()
    for place, source in zip(unseen, reversed(unseen), strict=True):
        twin[place] = cards[source]

    transcripts = []
    with time_machine.travel(timezone.now(), tick=False):
        for seed, deal in ((WIN_SEED, cards), ("another-seed", twin)):
            with transaction.atomic():
                Deal.objects.filter(challenge=daily).update(seed=seed, cards=format_cards(deal))
                transcripts.append(
                    transcript(ada, [bob, guest, staff], Challenge.objects.get(pk=daily.pk))
                )
                transaction.set_rollback(True)

    assert twin != cards
    assert transcripts[0] == transcripts[1]
    assert {status for status, _ in transcripts[0]} == {200, 302, 400, 401, 403, 404, 409, 422}


def test_a_finished_player_gets_no_seed_and_nobody_else_a_replay(ada, bob, guest, staff, daily):
    # The detour tells their own moves, which they may see, from the solver's line.
    line = [WIN_LINE[0], "deal", "undo", *WIN_LINE[1:]]
    game = play(ada, enter(ada, daily), line)
    play(bob, enter(bob, daily), line)

    assert error_of(fetch(ada, game, "record/")) == (403, "sealed")
    for route in ("review", "play-on"):
        assert error_of(ada.post(f"/api/v1/games/{game['id']}/{route}/")) == (403, "sealed")
    for api in (bob, guest, staff):
        assert {fetch(api, game, part).status_code for part in PARTS} == {404}
    for api in (ada, bob, guest, staff):
        pages = "".join(page.content.decode() for page in everything(api, daily, game))
        assert WIN_SEED not in pages
        assert daily.solution not in pages


def test_a_future_day_or_challenge_does_not_exist(ada, daily):
    tomorrow = daily.date + timedelta(days=1)
    future = create_challenge(DAILY_SHELVES[0], daily.closes_at, timedelta(days=1), tomorrow)
    stock = SpareDeal.objects.count()

    answers = [
        ada.get(f"/api/v1/daily/{tomorrow}/"),
        ada.get(f"/api/v1/challenges/{future.public_id}/"),
        ada.get(f"/api/v1/challenges/{future.public_id}/leaderboard/"),
        ada.post(f"/api/v1/challenges/{future.public_id}/play/"),
        ada.get(f"/challenges/{future.public_id}/"),
    ]

    assert [answer.status_code for answer in answers] == [404] * 5
    assert SpareDeal.objects.count() == stock


def found(staff, page, **query):
    return staff.get(f"/admin/{page}/", query).context["cl"].result_count


def test_the_admin_shows_and_finds_a_deal_only_once_settled(ada, staff, daily, clock):
    game = play(ada, enter(ada, daily), WIN_LINE[:3])
    move_page = f"/admin/play/move/{Move.objects.first().pk}/change/"

    def visible():
        pages = "".join(page.content.decode() for page in admin_pages(staff, daily, game))
        return (
            [WIN_SEED in pages, daily.deal.cards in pages, f">{WIN_LINE[1]}<" in pages],
            [found(staff, page, q=WIN_SEED) for page in ("play/game", "challenges/challenge")],
            [found(staff, "play/move", q=term) for term in (WIN_LINE[0], "ada", game["id"])],
            staff.get(move_page).status_code,
        )

    assert visible() == ([False] * 3, [0, 0], [0, 0, 0], 302)
    assert found(staff, "play/game", q="ada") == found(staff, "challenges/entry", q="ADA") == 1
    assert found(staff, "challenges/challenge", q="2030-06-15") == 3
    clock.move_to(daily.settles_at)
    settle_due()
    assert visible() == ([True] * 3, [1, 1], [1, 3, 3], 200)


@pytest.mark.parametrize(
    "address",
    [
        "play/game/?snapshot__contains=KS",
        "play/game/?deal__seed__startswith=s",
        "play/game/?deal__cards__regex=^K",
        "play/game/?moves__action=d1c",
        "play/game/?_to_field=snapshot",
        "challenges/challenge/?solution__startswith=d1c",
        "challenges/challenge/?deal__seed__gte=m",
        "challenges/entry/?game__snapshot__contains=KS",
    ],
)
def test_the_admins_filters_cannot_spell_out_a_secret(staff, daily, address):
    assert staff.get(f"/admin/{address}").status_code == 400


def test_the_admins_own_filters_work_and_history_is_read_only(ada, staff, daily):
    enter(ada, daily)
    game = Game.objects.get()

    assert found(staff, "play/game", status__exact="playing", deal__suits__exact=1) == 1
    assert found(staff, "challenges/entry", challenge=daily.pk) == 1
    for page in ("add", f"{game.pk}/change", f"{game.pk}/delete"):
        assert staff.post(f"/admin/play/game/{page}/", {"score": 1}).status_code == 403
