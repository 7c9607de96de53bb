from datetime import UTC, datetime, timedelta
from hashlib import sha256

from django.utils import timezone

from games.challenges.actions.boards import settle_due
from games.challenges.models import Challenge, SpareDeal
from games.play.models import Game
from tests.stock import stock
from tests.support import enter, error_of, fetch, leaderboard, play, resign, send
from tests.vectors import WIN_LINE, WIN_SEED


def test_a_day_has_three_classic_dailies_with_public_commitments(guest, dailies):
    day = guest.get("/api/v1/daily/").json()

    assert day == guest.get("/api/v1/daily/2030-06-15/").json()
    assert day["date"] == "2030-06-15"
    assert [(c["rules"], c["suits"], c["seed"]) for c in day["challenges"]] == [
        ("classic", suits, None) for suits in (1, 2, 4)
    ]
    first = day["challenges"][0]
    assert first["commitment"] == sha256(WIN_SEED.encode()).hexdigest()
    assert [first[key] for key in ("opens_at", "closes_at", "settles_at")] == [
        "2030-06-15T00:00:00Z",
        "2030-06-16T00:00:00Z",
        "2030-06-16T02:00:00Z",
    ]


def test_each_daily_uses_up_a_spare_and_takes_its_par_from_it(guest, dailies, clock):
    before = SpareDeal.objects.count()
    clock.shift(timedelta(days=1))

    challenges = guest.get("/api/v1/daily/").json()["challenges"]

    assert [(c["par"], c["solution"]) for c in challenges] == [
        (107, None),
        (129, None),
        (152, None),
    ]
    assert SpareDeal.objects.count() == before - 3


def test_with_no_deal_in_stock_the_site_says_to_retry(guest):
    response = guest.get("/api/v1/daily/")

    assert error_of(response) == (503, "not_ready")
    assert response["Retry-After"] == "5"
    assert guest.get("/healthz").status_code == 503
    stock()
    assert guest.get("/healthz").status_code == 200


def test_the_day_is_the_servers_whatever_the_time_zone(guest, daily, clock):
    clock.move_to(datetime(2030, 6, 15, 11, tzinfo=UTC))
    days = []
    for zone in ("Etc/GMT+12", "Etc/GMT-14"):
        with timezone.override(zone):
            days.append(guest.get("/api/v1/daily/").json()["challenges"][0]["id"])

    assert days == [daily.public_id] * 2


def test_an_account_gets_one_game_whose_clock_never_pauses(ada, daily, clock):
    path = f"/api/v1/challenges/{daily.public_id}/play/"
    first = ada.post(path)
    resign(ada, play(ada, first.json(), ["deal"]))
    again = ada.post(path)

    assert (first.status_code, again.status_code) == (201, 200)
    assert (again.json()["id"], again.json()["status"]) == (first.json()["id"], "resigned")
    assert first.json()["ends_at"] == "2030-06-16T02:00:00Z"


def test_a_guest_cannot_play_ranked(guest, daily):
    response = guest.post(f"/api/v1/challenges/{daily.public_id}/play/")

    assert error_of(response) == (401, "not_authenticated")


def test_a_game_begun_at_2359_and_won_at_0005_counts_for_the_day_it_began(ada, bob, daily, clock):
    clock.move_to(datetime(2030, 6, 15, 23, 59, tzinfo=UTC))
    game = play(ada, enter(ada, daily), WIN_LINE[:-1])
    clock.move_to(datetime(2030, 6, 16, 0, 5, 30, tzinfo=UTC))
    late = bob.post(f"/api/v1/challenges/{daily.public_id}/play/")
    play(ada, enter(ada, daily), WIN_LINE[-1:])

    new_day = ada.get("/api/v1/daily/").json()
    (row,) = leaderboard(bob, daily)["entries"]
    assert error_of(late) == (409, "closed")
    assert (row["game"], row["won"], row["score"], row["seconds"] // 60) == (
        game["id"],
        True,
        1193,
        6,
    )
    assert new_day["date"] == "2030-06-16"
    assert leaderboard(ada, Challenge.objects.get(date="2030-06-16", suits=1))["total"] == 0


def test_no_move_is_taken_after_the_deadline_even_before_settling(ada, daily, clock):
    game = play(ada, enter(ada, daily), ["deal"])
    clock.move_to(daily.settles_at)

    assert error_of(send(ada, game, "deal")) == (422, "game_over")
    assert fetch(ada, game).json()["status"] == resign(ada, game)["status"] == "expired"
    assert enter(ada, daily)["status"] == "expired"
    assert fetch(ada, game).json()["seed"] is None


def test_settling_waits_for_its_hour(daily, clock):
    clock.move_to(daily.settles_at - timedelta(seconds=30))
    settle_due()

    assert not Challenge.objects.exclude(settled_at=None).exists()


def test_a_server_that_was_off_settles_on_its_return(ada, guest, daily, clock):
    game = enter(ada, daily)
    clock.shift(100)
    play(ada, game, WIN_LINE[:5])
    clock.shift(timedelta(days=3))
    settle_due()
    board = leaderboard(guest, daily)
    settle_due()

    (row,) = board["entries"]
    assert (row["moves"], row["seconds"], row["won"]) == (5, 100, False)
    assert leaderboard(guest, daily) == board
    assert Game.objects.get().status == "expired"
    settled = guest.get(f"/api/v1/challenges/{daily.public_id}/").json()
    assert (settled["seed"], settled["solution"].split()) == (WIN_SEED, WIN_LINE)
    assert guest.get("/api/v1/daily/").json()["date"] == "2030-06-18"
    assert error_of(guest.get("/api/v1/daily/2030-06-17/")) == (404, "not_found")


def test_a_settled_game_is_public_to_read_but_not_to_touch(ada, bob, guest, daily, clock):
    game = play(ada, enter(ada, daily), WIN_LINE[:2])
    clock.move_to(daily.settles_at)
    settle_due()

    assert fetch(guest, game).json()["seed"] == WIN_SEED
    assert len(fetch(guest, game, "moves/").json()["results"]) == 2
    assert fetch(guest, game, "record/").json()["actions"] == " ".join(WIN_LINE[:2])
    assert error_of(send(bob, game, "deal")) == (404, "not_found")


def test_a_challenge_that_cannot_settle_stays_sealed_and_blocks_no_other(ada, daily, clock):
    enter(ada, daily)
    Game.objects.update(secret_snapshot="damaged")
    clock.move_to(daily.settles_at)
    settle_due()

    assert list(Challenge.objects.filter(deal__sealed=True)) == [daily]
