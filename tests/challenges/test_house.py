from pathlib import Path
from threading import Event

from games.challenges.actions.boards import settle_due
from games.challenges.models import Challenge
from games.coach import player
from games.coach.levels import Level
from games.results.actions import house
from games.results.jobs import HOUSE
from games.results.models import HouseGame
from games.standings.actions import update_standings
from plumbing.jobs.priorities import run_most_urgent
from plumbing.resilience import failures_so_far
from spider_site.background import searches
from spider_site.operations.verification.lines import check_lines
from tests.support import enter, error_of, fetch, leaderboard, play, resign


def house_all():
    while house.play_next_deal():
        pass


def read(api, challenge, part=""):
    return api.get(f"/api/v1/challenges/{challenge.public_id}/{part}")


def test_the_house_plays_once_and_takes_no_rank_or_points(ada, daily, clock):
    game = resign(ada, enter(ada, daily))
    before = leaderboard(ada, daily)
    assert read(ada, daily).json()["house"] == before["house"] == []

    house_all()
    results, board = read(ada, daily).json()["house"], leaderboard(ada, daily)

    assert [result["level"] for result in results] == ["novice", "club", "expert", "master"]
    assert results[-1] == {
        "level": "master",
        "won": True,
        "runs": 8,
        "hidden": 0,
        "moves": results[-1]["moves"],
        "merit": results[-1]["merit"],
    }
    assert board == before | {"house": results, "version": before["version"] + 1}
    place = fetch(ada, game, "place/").json()
    assert (place["rank"], place["total"], place["house"]) == (1, 1, results)
    assert list(check_lines()) == []

    clock.move_to(daily.settles_at)
    settle_due()
    list(update_standings())
    assert ada.get("/api/v1/archive/").json()["results"][0]["dailies"][0]["players"] == 1


def test_a_loss_in_fewer_moves_only_ties_with_the_house_as_on_the_ladder(ada, daily):
    game = resign(ada, play(ada, enter(ada, daily), ["deal"]))
    for level, hidden, moves in (("novice", 45, 0), ("club", 44, 90), ("expert", 43, 90)):
        HouseGame.objects.create(deal=daily.deal, level=level, hidden=hidden, moves=moves)

    place, board = fetch(ada, game, "place/").json(), leaderboard(ada, daily)

    novice, club, expert = (result["merit"] for result in board["house"])
    assert novice < club == place["merit"] == board["me"]["merit"] < expert


def test_its_games_are_sealed_until_the_challenge_settles(ada, guest, daily, clock):
    house_all()
    resign(ada, enter(ada, daily))
    page = f"/challenges/{daily.public_id}/house/club/"
    assert error_of(read(ada, daily, "house/club/")) == (403, "sealed")
    assert ada.get(page).status_code == 403

    clock.move_to(daily.settles_at)
    settle_due()
    for result in read(guest, daily).json()["house"]:
        end = read(guest, daily, f"house/{result['level']}/").json()["results"][-1]
        assert (end["seq"], len(end["runs"])) == (result["moves"], result["runs"])
    assert "Club’s game" in guest.get(page).text
    assert error_of(read(guest, daily, "house/god/")) == (404, "not_found")


def test_a_settled_board_keeps_its_version(dailies, clock):
    clock.move_to(dailies[0].settles_at)
    settle_due()
    past = Challenge.objects.exclude(settled_at=None).order_by("pk")
    versions = list(past.values_list("version"))

    house.play_next_deal()

    assert len(past.first().house) == len(Level)
    assert list(past.values_list("version")) == versions


def test_a_coach_that_cannot_start_is_the_workers_failure_and_no_jobs(dailies, monkeypatch):
    monkeypatch.setattr(player, "BEST_FILE", Path("missing.npz"))
    searches.load_coach.cache_clear()
    failures = failures_so_far()

    assert not run_most_urgent(searches.PRIORITIES[1:3], Event())

    assert failures_so_far() == failures + 2
    assert [job.attempts for job in HOUSE.jobs] == [0, 0, 0]
