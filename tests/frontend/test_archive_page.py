from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from frontend.views import archive
from games.challenges.actions.boards import settle_due
from games.challenges.dailies import todays_dailies
from games.profiles.actions import delete_account
from games.standings.actions import add_up_next_daily
from tests.support import enter, play, resign
from tests.vectors import WIN_LINE


def pass_a_day(clock):
    clock.shift(timedelta(days=1))
    settle_due()
    while add_up_next_daily():
        pass
    todays_dailies()


def test_today_is_not_in_the_archive(guest, daily):
    page = guest.get("/archive/").text
    assert "No daily has ended yet" in page
    assert daily.public_id not in page


def test_a_day_gives_up_its_deal_and_line_only_on_settling(ada, bob, guest, daily, clock):
    play(ada, enter(ada, daily), WIN_LINE)
    resign(bob, enter(bob, daily))
    solution = f"/challenges/{daily.public_id}/solution/"
    secrets = [f"{daily.public_id}/retry/", solution, "<bdi>ada</bdi> came first of 2"]

    def shown():
        pages = guest.get("/archive/").text + guest.get(f"/challenges/{daily.public_id}/").text
        return [text for text in secrets if text in pages]

    clock.move_to(daily.closes_at)
    assert "The last games end by" in guest.get("/archive/").text
    assert shown() == []
    assert guest.get(solution).status_code == 403

    pass_a_day(clock)
    assert shown() == secrets
    assert f"{daily.par} moves" in guest.get(solution).text


def test_a_deleted_winner_has_no_profile_link(ada, guest, daily, clock):
    game = resign(ada, play(ada, enter(ada, daily), WIN_LINE[:1]))
    pass_a_day(clock)
    delete_account(ada.user)
    for address in ("/archive/", f"/games/{game['id']}/replay/"):
        page = guest.get(address).text
        assert "<bdi>[deleted]</bdi>" in page
        assert "/players/" not in page


def test_days_are_paged_at_a_fixed_cost(guest, daily, clock, monkeypatch):
    monkeypatch.setattr(archive, "DAYS_PER_PAGE", 2)
    costs = set()
    for _ in range(3):
        pass_a_day(clock)
        with CaptureQueriesContext(connection) as queries:
            first = guest.get("/archive/").text
        costs.add(len(queries))
    second = guest.get("/archive/?page=2").text

    assert len(costs) == 1
    assert ("Older" in first, daily.public_id in first) == (True, False)
    assert ("Older" in second, daily.public_id in second) == (False, True)
    for page, number in (("3", 2), ("0", 2), ("x", 1), ("9" * 30, 2)):
        assert guest.get("/archive/", {"page": page}).context["page"].number == number
