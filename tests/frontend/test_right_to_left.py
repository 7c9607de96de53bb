"""A right-to-left name never turns round the words and numbers beside it."""

import re

from django.core import mail

from games.challenges.spares import FRIEND_POOLS
from tests.accounts.steps import change_addresses, page_log_in, send_mail_that_is_due
from tests.accounts.test_usernames import ALI_REZA
from tests.browser.pages.helpers import finish
from tests.leagues.support import LAST_WEEK, end_the_week, join, start
from tests.leagues.test_sharing import WIN, entries
from tests.stock import stock
from tests.support import enter, resign

YOSSI, CLUB = "\u05d9\u05d5\u05e1\u05d9", "\u0646\u0627\u062f\u064a 7"
ISOLATED = re.compile("\u2068.*?\u2069|<bdi[^>]*>.*?</bdi>")
# A field's value and an avatar's letter stand alone.
ALONE = re.compile(r'(value|data-player)="[^"]*"|aria-hidden="true">.<')


def assert_isolated(text):
    assert re.search("[\u0590-\u06ff]", text)
    rest = ALONE.sub("", ISOLATED.sub("", text))
    assert re.findall(".{0,40}[\u0590-\u06ff]+", rest) == []


def test_in_a_leagues_text_feed_pages_and_messages(make_api, guest, daily, clock):
    yossi, ali = make_api(YOSSI), make_api(ALI_REZA)
    league = start(yossi, name=CLUB)
    join(ali, league)
    finish(daily, yossi.user, **WIN)
    page = f"/leagues/{league['id']}/"

    assert f"1. \u2068{YOSSI}\u2069 · won" in yossi.get(page).context["day_text"]
    end_the_week(clock)
    for _, title, summary in entries(guest.get(league["feed"])):
        assert_isolated(title + summary)
    for address in (f"{page}?date={LAST_WEEK}", f"{page}manage/", f"/players/{YOSSI}/"):
        assert_isolated(yossi.get(address).text)
    for api, action in (
        (yossi, f"members/{ALI_REZA}/hand-over"),
        (ali, f"members/{YOSSI}/remove"),
        (ali, "close"),
    ):
        answer = api.post(f"{page}{action}/", follow=True)
        assert answer.status_code == 200
        assert_isolated(answer.text)


def test_in_a_challenge_and_its_shared_result(make_api, daily, settings):
    settings.SPIDER_SITE_NAME = CLUB
    yossi = make_api(YOSSI)
    game = resign(yossi, enter(yossi, daily))
    stock(FRIEND_POOLS[:1])
    challenge = yossi.post("/api/v1/challenges/", {"suits": 1, "name": CLUB}).json()

    assert_isolated(yossi.get(f"/api/v1/games/{game['id']}/share/").json()["text"])
    for address in (f"/challenges/{challenge['id']}/", f"/games/{game['id']}/replay/"):
        assert_isolated(yossi.get(address).text)


def test_in_mail_and_at_log_in(make_user, client, settings):
    settings.SPIDER_SENDS_MAIL = True
    make_user(YOSSI)
    page_log_in(YOSSI, client=client)

    assert_isolated(change_addresses(client, "add", "yossi@example.org").text)
    send_mail_that_is_due()
    assert_isolated(mail.outbox[0].body)
