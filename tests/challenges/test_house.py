from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from games.challenges.actions import housing
from games.challenges.actions.housing import house_next
from games.challenges.actions.results import settle_due
from games.challenges.models import Challenge
from games.coach import network, player
from games.coach.levels import Level
from games.standings.actions import reckoning
from spider_site.background import searches
from spider_site.operations.verification.lines import check_lines
from tests.support import enter, error_of, fetch, leaderboard, resign


def house_all(settled=False):
    while house_next(settled=settled):
        pass


def read(api, challenge, part=""):
    return api.get(f"/api/v1/challenges/{challenge.public_id}/{part}")


def test_the_house_plays_once_and_takes_no_rank_or_points(ada, daily, clock):
    game = resign(ada, enter(ada, daily))
    before = leaderboard(ada, daily)
    assert read(ada, daily).json()["house"] == before["house"] == []

    house_all()
    house, board = read(ada, daily).json()["house"], leaderboard(ada, daily)

    assert [result["level"] for result in house] == ["novice", "club", "expert", "master"]
    assert house[-1] == {
        "level": "master",
        "won": True,
        "runs": 8,
        "hidden": 0,
        "moves": house[-1]["moves"],
    }
    assert board == before | {"house": house, "version": before["version"] + 1}
    place = fetch(ada, game, "place/").json()
    assert (place["rank"], place["total"], place["house"]) == (1, 1, house)
    assert list(check_lines()) == []

    clock.move_to(daily.settles_at)
    settle_due()
    list(reckoning())
    assert ada.get("/api/v1/archive/").json()["results"][0]["dailies"][0]["players"] == 1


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
    assert "House Club" in guest.get(page).text
    assert error_of(read(guest, daily, "house/god/")) == (404, "not_found")


def test_past_challenges_are_played_last_and_keep_their_versions(dailies, clock, monkeypatch):
    monkeypatch.setattr(searches, "shelves_in_need", list)
    monkeypatch.setattr(searches, "shorten_next", lambda should_stop: False)
    clock.move_to(dailies[0].settles_at)
    settle_due()
    past = Challenge.objects.exclude(settled_at=None).order_by("pk")
    versions = list(past.values_list("version"))
    assert not house_next(settled=False)

    assert [searches.search_next(lambda: False) for _ in range(4)] == [True, True, True, False]
    assert [len(challenge.house) for challenge in past] == [len(Level)] * 3
    assert list(past.values_list("version")) == versions


@pytest.mark.parametrize(("fault", "is_retried"), [(SystemExit, True), (ValueError, False)])
def test_a_killed_worker_loses_no_challenge_and_a_fault_blocks_none(
    dailies, monkeypatch, fault, is_retried
):
    def broken(*args):
        raise fault

    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(housing, "house_result", broken)
        house_next(settled=False)
    house_all()

    played = [bool(challenge.house) for challenge in Challenge.objects.order_by("pk")]
    assert played == [True, True, is_retried]


def test_a_coach_that_cannot_start_costs_no_challenge_its_house(daily, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(player, "load", partial(network.load, Path("missing.npz")))
        with pytest.raises(FileNotFoundError):
            house_next(settled=False)

    assert not Challenge.objects.filter(house__isnull=False).exists()
