"""A chat tool shows only what has a new id and a later date, so a correction needs both."""

from datetime import timedelta
from xml.etree import ElementTree

from games.leagues.actions.seasons import sum_seasons
from tests.browser.pages.helpers import finish
from tests.fairplay.support import set_eligible
from tests.leagues.support import end_the_week

ATOM = "{http://www.w3.org/2005/Atom}"


def test_a_corrected_day_and_champion_are_news_each_time(league, ada, bob, cleo, daily, clock):
    def read():
        found = ElementTree.fromstring(ada.get(league["feed"]).content).iter(f"{ATOM}entry")
        return {entry.findtext(f"{ATOM}id"): entry.findtext(f"{ATOM}published") for entry in found}

    def judge(api, eligible):
        clock.shift(timedelta(minutes=5))
        set_eligible(api.user.results.values_list("pk", flat=True), eligible)
        sum_seasons()
        return read()

    for moves, api in enumerate((cleo, bob, ada)):
        finish(daily, api.user, won=True, runs=8, hidden=0, moves=moves)
    end_the_week(clock)
    seen = read()
    assert judge(cleo, eligible=False) == seen, "Cleo is no member"

    for eligible in (False, True):
        news = judge(bob, eligible)
        assert len(news.keys() - seen.keys()) == 2
        assert min(news.values()) > max(seen.values())
        seen |= news
