"""A challenge's deal, played again for nothing."""

from datetime import timedelta

from django.utils import timezone

from games.challenges.actions.boards import settle_due
from games.fairplay.models import Assessment, Trace
from games.play.actions.deleting import erase_games, purge_abandoned
from games.play.models import Game
from games.profiles.actions import delete_account
from tests.support import enter, error_of, fetch, leaderboard, play, resign
from tests.vectors import WIN_LINE, WIN_SEED


def retry(api, challenge):
    return api.post(f"/api/v1/challenges/{challenge.public_id}/retry/")


def by_page(api, challenge):
    return api.post(f"/challenges/{challenge.public_id}/retry/")


def test_a_retry_waits_for_the_ranked_game_to_end(ada, guest, daily):
    assert error_of(retry(ada, daily)) == (409, "still_playing")
    ranked = enter(ada, daily)
    assert error_of(retry(ada, daily)) == (409, "still_playing")
    assert by_page(ada, daily).status_code == 409
    assert error_of(retry(guest, daily)) == (401, "not_authenticated")
    assert by_page(guest, daily).url.startswith("/accounts/login/")
    assert Game.objects.count() == 1

    resign(ada, ranked)
    first, second = retry(ada, daily), retry(ada, daily)

    assert (first.status_code, second.status_code) == (201, 201)
    assert first.json()["id"] != second.json()["id"]
    assert (first.json()["columns"], first.json()["ends_at"]) == (ranked["columns"], None)


def test_a_won_retry_changes_no_board_streak_statistic_or_signal(ada, bob, daily):
    resign(ada, enter(ada, daily))

    def counted():
        routes = ("players/ada/", "statistics/", f"challenges/{daily.public_id}/field/")
        public = bob.get("/api/v1/players/ada/games/").json()
        rows = Assessment.objects.count(), Trace.objects.count()
        return (
            leaderboard(ada, daily),
            [ada.get(f"/api/v1/{r}").json() for r in routes],
            public,
            rows,
        )

    before = counted()
    game = play(ada, retry(ada, daily).json(), WIN_LINE)
    assert ada.get(f"/games/{game['id']}/").status_code == 200

    assert game["status"] == "won"
    assert counted() == before
    assert error_of(ada.post(f"/api/v1/games/{game['id']}/report/")) == (404, "not_found")


def test_a_retry_is_as_sealed_as_its_challenge_and_always_private(ada, bob, daily, clock):
    resign(ada, enter(ada, daily))
    game = resign(ada, retry(ada, daily).json())

    assert (game["seed"], fetch(bob, game).status_code) == (None, 404)
    assert ada.get(f"/api/v1/challenges/{daily.public_id}/").json()["seed"] is None
    assert error_of(fetch(ada, game, "record/")) == (403, "sealed")
    for route in ("review", "play-on"):
        assert error_of(ada.post(f"/api/v1/games/{game['id']}/{route}/")) == (403, "sealed")

    clock.move_to(daily.settles_at)
    settle_due()
    assert fetch(ada, game, "record/").json()["seed"] == WIN_SEED
    assert fetch(bob, game).status_code == 404


def test_a_visitor_plays_an_ended_deal_and_hears_their_place(ada, bob, guest, daily, clock):
    play(ada, enter(ada, daily), WIN_LINE)
    resign(bob, enter(bob, daily))
    clock.move_to(daily.settles_at)
    settle_due()

    table = by_page(guest, daily).url
    game = guest.get(f"/api/v1{table}").json()
    assert error_of(fetch(guest, game, "place/")) == (404, "not_found")
    place = fetch(guest, resign(guest, play(guest, game, ["d1c"])), "place/").json()

    assert (place["rank"], place["total"], place["final"]) == (2, 3, True)
    assert (place["ahead"]["username"], leaderboard(guest, daily)["total"]) == ("ada", 2)


def test_retries_are_deleted_without_their_challenges_deal(ada, guest, daily, clock):
    ranked = resign(ada, enter(ada, daily))
    retry(ada, daily)
    clock.move_to(daily.settles_at)
    settle_due()
    by_page(guest, daily)

    delete_account(ada.user)
    clock.move_to(timezone.now() + timedelta(days=31))
    purge_abandoned()
    list(erase_games())

    assert [game.public_id for game in daily.deal.games.all()] == [ranked["id"]]


def test_a_game_whose_time_ran_out_has_its_place_before_settling(ada, bob, daily, clock):
    resigned = resign(bob, enter(bob, daily))
    overdue = play(ada, enter(ada, daily), ["d1c"])
    clock.move_to(daily.settles_at)

    place = fetch(ada, overdue, "place/").json()
    assert (place["rank"], place["total"], place["progressed"]) == (1, 2, True)
    assert fetch(bob, resigned, "place/").json()["progressed"] is False


def test_a_retry_is_placed_among_the_others_and_not_against_its_own_player(ada, bob, daily):
    resign(bob, play(bob, enter(bob, daily), WIN_LINE))
    resign(ada, play(ada, enter(ada, daily), ["d1c"]))

    place = fetch(ada, resign(ada, retry(ada, daily).json()), "place/").json()
    assert (place["rank"], place["total"], place["ahead"]["username"]) == (2, 2, "bob")
