"""Results where the group talks: text, a spreadsheet and a feed."""

import csv
import re
from html import unescape
from xml.etree import ElementTree

from games.leagues import sharing
from games.leagues.actions import membership
from games.leagues.actions.seasons import sum_seasons
from tests.browser.pages.helpers import finish
from tests.fairplay.support import set_eligible
from tests.leagues.support import LAST_WEEK, at, end_the_week, join
from tests.support import enter

ATOM = "{http://www.w3.org/2005/Atom}"
WIN = {"won": True, "runs": 8, "hidden": 0, "score": 1180}


def test_the_day_and_the_season_as_text(league, ada, bob, daily, clock, monkeypatch):
    finish(daily, ada.user, runs=1, hidden=12)
    finish(daily, bob.user, **WIN)
    page = f"/leagues/{league['id']}/"

    assert ada.get(page).context["day_text"] == (
        "Lunch break · Saturday 15 June\n\n1 suit, so far\n1. bob · won with a score of 1,180\n"
        f"2. ada · 1 of 8 suits completed · 12 cards face down\n\nhttp://testserver{page}"
    )
    end_the_week(clock)
    monkeypatch.setattr(sharing, "TABLE_LINES", 1)
    assert ada.get(page, {"date": LAST_WEEK}).context["season_text"] == (
        "Lunch break · Week of 10 June 2030, final\n\n1. bob · 100 points · champion 🏆\n"
        f"1 more player\n\nhttp://testserver{page}?date={LAST_WEEK}"
    )


def test_a_spreadsheet_keeps_accents_and_takes_no_name_for_anything_else(league, ada, make_user):
    plain, misread = ["Zoë", "王芳", "mark1", "may"], ["-A1", "007", "1e5", "TRUE", "March1", ".5"]
    for name in plain + misread:
        membership.join(make_user(name), league["invite"])
    ada.post(at(league, "rename/"), {"name": 'Café "7"; /x'})
    response = ada.get(at(league, "table.csv"), HTTP_ACCEPT="text/csv")

    assert response.content.startswith(b"\xef\xbb\xbfrank,username,points,played,wins\r\n,ada,0,")
    rows = csv.DictReader(response.content.decode("utf-8-sig").splitlines())
    assert [row["username"] for row in rows][2:] == plain + [f"'{name}" for name in misread]
    disposition = "attachment; filename*=utf-8''caf%C3%A9-7-x-2030-06-10.csv"
    assert response["Content-Disposition"] == disposition

    # The one form that Excel splits into columns whatever its locale's list separator.
    for_excel = ada.get(f"/leagues/{league['id']}/table.csv").content
    assert for_excel.startswith("\ufeffrank\tusername\t".encode("utf-16-le"))
    cells = csv.reader(for_excel.decode("utf-16").splitlines(), "excel-tab")
    assert list(cells) == list(csv.reader(response.content.decode("utf-8-sig").splitlines()))


def entries(response):
    assert response["Content-Type"] == "application/atom+xml; charset=utf-8"
    found = ElementTree.fromstring(response.content).iter(f"{ATOM}entry")
    return [[e.findtext(ATOM + part) for part in ("id", "title", "summary")] for e in found]


def test_the_feed_has_each_final_day_and_each_champion(league, ada, bob, guest, daily, clock):
    ada.post(at(league, "rename/"), {"name": "<R&D>"})
    finish(daily, bob.user, **WIN)
    enter(ada, daily)
    assert entries(guest.get(league["feed"])) == []

    end_the_week(clock)
    champion, day = news = entries(guest.get(league["feed"]))

    assert champion[1] == "bob is champion · <R&D> · Week of 10 June 2030, final"
    # A chat tool posts again whatever has a new id, so these must outlast any change of wording.
    assert day[0] == f"urn:spider:league:{league['id']}:day:2030-06-15"
    assert re.fullmatch(rf"urn:spider:league:{league['id']}:champion-\d+:2030-06-10", champion[0])
    assert day[1] == "<R&D> · Saturday 15 June"
    assert unescape(day[2]) == (
        "<p>1 suit<br>1. bob · won with a score of 1,180<br>"
        "2. ada · 0 of 8 suits completed · 44 cards face down</p>"
    )
    renewed = ada.post(at(league, "renew-feed/")).json()
    assert guest.get(league["feed"]).status_code == 404
    assert entries(guest.get(renewed["feed"])) == news


def test_the_feed_keeps_each_days_members_and_announces_a_new_champion(
    league, ada, bob, cleo, guest, daily, clock
):
    for moves, api in enumerate((cleo, bob, ada)):
        finish(daily, api.user, moves=moves, **WIN)
    end_the_week(clock)
    before = entries(guest.get(league["feed"]))
    join(cleo, league)
    bob.post(at(league, "leave/"))
    assert entries(guest.get(league["feed"])) == before

    set_eligible(bob.user.results.values_list("pk", flat=True), False)
    sum_seasons()
    champion, _ = entries(guest.get(league["feed"]))

    assert champion[1].startswith("ada is champion")
    assert champion[0] != before[0][0]
