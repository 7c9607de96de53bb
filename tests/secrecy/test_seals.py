"""What a seal refuses, and what opens once its challenge settles."""

from datetime import timedelta

import pytest

from games.challenges.actions.boards import settle_due
from games.challenges.actions.hosting import create_challenge
from games.challenges.models import SpareDeal
from games.challenges.spares import DAILY_POOLS
from games.play.models import Game, StoredMove
from tests.support import enter, error_of, fetch, play
from tests.vectors import WIN_LINE, WIN_SEED

PARTS = ("", "accuracy/", "moves/", "positions/", "record/", "review/", "review/positions/")


@pytest.fixture
def staff(make_api):
    return make_api("boss", is_staff=True, is_superuser=True)


def admin_pages(api, daily, game):
    stored = Game.objects.get(public_id=game["id"])
    paths = [
        *(f"/admin/{page}/" for page in ("play/game", "play/storedmove", "challenges/entry")),
        "/admin/challenges/challenge/",
        f"/admin/play/game/{stored.pk}/change/",
        f"/admin/challenges/challenge/{daily.pk}/change/",
        f"/admin/challenges/entry/{stored.result.entry.pk}/change/",
    ]
    return [api.get(path) for path in paths]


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


def test_a_future_day_or_challenge_does_not_exist(ada, daily):
    tomorrow = daily.date + timedelta(days=1)
    future = create_challenge(DAILY_POOLS[0], daily.closes_at, timedelta(days=1), tomorrow)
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
    move_page = f"/admin/play/storedmove/{StoredMove.secret_rows.first().pk}/change/"

    def visible():
        pages = "".join(page.content.decode() for page in admin_pages(staff, daily, game))
        return (
            [WIN_SEED in pages, daily.deal.secret_cards in pages, f">{WIN_LINE[1]}<" in pages],
            [found(staff, page, q=WIN_SEED) for page in ("play/game", "challenges/challenge")],
            [found(staff, "play/storedmove", q=term) for term in (WIN_LINE[0], "ada", game["id"])],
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
        "play/game/?secret_snapshot__contains=KS",
        "play/game/?deal__secret_seed__startswith=s",
        "play/game/?deal__secret_cards__regex=^K",
        "play/game/?moves__action=d1c",
        "play/game/?_to_field=secret_snapshot",
        "challenges/challenge/?secret_line__startswith=d1c",
        "challenges/challenge/?deal__secret_seed__gte=m",
        "challenges/entry/?game__secret_snapshot__contains=KS",
    ],
)
def test_the_admins_filters_cannot_spell_out_a_secret(staff, daily, address):
    assert staff.get(f"/admin/{address}").status_code == 400


def test_the_admins_own_filters_work_and_history_is_read_only(ada, staff, daily):
    enter(ada, daily)
    game = Game.objects.get()

    assert found(staff, "play/game", stored_status__exact="playing", deal__suits__exact=1) == 1
    assert found(staff, "challenges/entry", challenge=daily.pk) == 1
    for page in ("add", f"{game.pk}/change", f"{game.pk}/delete"):
        assert staff.post(f"/admin/play/game/{page}/", {"score": 1}).status_code == 403
