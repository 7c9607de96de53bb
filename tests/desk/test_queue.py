import re

import pytest
from django.test import Client

from accounts.models import User
from games.fairplay.actions import judging, reporting, reviewers
from games.fairplay.models import Case
from tests.desk.support import LOG, QUEUE, decide, page_of, play_out, post, strong_case
from tests.fairplay.support import flag

pytestmark = pytest.mark.sqlite


def listed(api, **query):
    return [case.player.username for case in api.get(QUEUE, query).context["cl"].result_list]


def test_each_tray_holds_its_own_cases(rita, daily):
    names = ("strong", "strongest", "weak", "cleared", "lapsed", "appellant")
    results = {name: play_out(daily, name) for name in names}
    strong_case(results["strong"])
    flag(results["strongest"], pace=1, linked=1, copied=1)
    reviewers.claim(flag(results["weak"], pace=1), rita.user)
    judging.judge(strong_case(results["cleared"]), rita.user, "clear", "Fine.")
    Case.objects.filter(pk=flag(results["lapsed"], pace=1).pk).update(status="lapsed")
    bar = judging.judge(strong_case(results["appellant"]), rita.user, "bar", "A bot.")
    reporting.appeal(bar.player, bar.public_id, "I am not.")

    assert listed(rita) == listed(rita, show="nonsense") == ["strongest", "strong", "appellant"]
    assert listed(rita, show="appeals") == ["appellant"]
    assert listed(rita, show="weak") == listed(rita, show="mine") == ["weak"]
    assert listed(rita, show="closed") == ["appellant", "cleared"]
    assert listed(rita, show="lapsed") == ["lapsed"]
    assert listed(rita, show="all", q=" CLEAR") == ["cleared"]
    assert list(rita.get(QUEUE).context["trays"].values())[:4] == [3, 1, 1, 1]


def test_two_reviewers_never_take_the_same_case(rita, rex, daily):
    first, second = (strong_case(play_out(daily, name)) for name in ("one", "two"))
    assert post(rita, f"{QUEUE}next/").url == page_of(first)
    assert post(rex, f"{QUEUE}next/").url == page_of(second)

    post(rex, f"{page_of(first)}claim/")
    assert "Another reviewer has claimed" in rex.get(QUEUE).text
    post(rita, f"{page_of(first)}release/")
    post(rex, f"{page_of(first)}claim/")
    assert listed(rex, show="mine") == ["one", "two"]


def test_skipping_and_judging_go_on_down_the_queue(rita, daily):
    cases = [strong_case(play_out(daily, name)) for name in ("one", "two", "three")]
    visited = [post(rita, f"{page_of(case)}skip/").url for case in cases]
    assert visited == [page_of(cases[1]), page_of(cases[2]), QUEUE]
    assert listed(rita, show="mine") == []

    assert decide(rita, cases[1], "clear").url == page_of(cases[2])
    assert f'<a href="{page_of(cases[1])}">cleared</a>' in rita.get(page_of(cases[2])).text


def test_a_case_can_be_opened_by_name(rita, rex, bob):
    assert post(rita, f"{QUEUE}open/", name="BOB").url == page_of(Case.objects.get(player=bob.user))
    assert "no ranked or ladder game" in rita.get(page_of(Case.objects.get())).text
    for name, refusal in (("nobody", "No player"), ("\0", "No player"), ("rita", "Another")):
        assert post(rita, f"{QUEUE}open/", name=name).url == QUEUE
        assert refusal in rita.get(QUEUE).text
    assert Case.objects.count() == 1


def test_a_reviewer_sees_nothing_of_their_own_case_unless_alone(rita, rex, daily):
    case = strong_case(play_out(daily, rita.user))
    assert (listed(rita), listed(rex)) == ([], ["rita"])
    assert rita.get(page_of(case)).status_code == decide(rita, case, "clear").status_code == 404
    decide(rex, case, "clear", note="A private note.")
    assert "A private note." in rex.get(LOG).text
    assert "A private note." not in rita.get(LOG).text

    reviewers.dismiss(rex.user)
    assert "Own case" not in rita.get(LOG).text
    decide(rita, judging.open_case(rita.user), "clear")
    assert "Own case" in rita.get(LOG).text


def test_a_sole_reviewer_is_not_told_who_reported_them(rita, bob, daily):
    reporting.report(bob.user, play_out(daily, rita.user).game.public_id, "cheating")
    page = rita.get(page_of(rita.user.cases.get())).text

    assert "Report: " in page
    assert "bob" not in page


def test_the_log_cannot_be_changed_even_by_a_superuser(rita, daily):
    verdict = judging.judge(strong_case(play_out(daily, "eve")), rita.user, "bar", "A bot.")
    root = Client()
    root.force_login(User.objects.create_superuser("root"))
    assert "A bot." in root.get(LOG, {"q": "eve"}).text
    assert "A bot." not in root.get(LOG, {"q": "bob"}).text
    for route in ("add/", f"{verdict.pk}/change/", f"{verdict.pk}/delete/"):
        assert root.post(LOG + route).status_code == 404
    assert root.get("/admin/").status_code == 200


def test_the_queue_takes_a_fixed_number_of_queries(rita, rex, daily, django_assert_num_queries):
    for size in (1, 6):
        for index in range(size):
            reviewers.claim(strong_case(play_out(daily, f"p{size}-{index}")), rex.user)
        with django_assert_num_queries(12):
            assert rita.get(QUEUE).status_code == 200


def test_only_reviewers_see_or_pay_for_the_count(rita, bob, daily, django_assert_num_queries):
    strong_case(play_out(daily, "eve"))
    flag(play_out(daily, "weak"), pace=1)
    assert "1 case waiting" in rita.get("/privacy/").text
    with django_assert_num_queries(3):  # the session, the user and their decisions
        assert "case waiting" not in bob.get("/privacy/").text


def test_the_heading_says_what_is_listed(rita, bob, daily):
    def heading(**query):
        return " ".join(re.search("<h1>(.*?)</h1>", rita.get(QUEUE, query).text, re.S)[1].split())

    assert heading() == "The desk is clear"
    result = play_out(daily, "eve")
    flag(result, pace=1)
    assert [heading(), heading(show="weak")] == ["No cases waiting", "1 weak case"]
    reporting.report(bob.user, result.game.public_id, "cheating")
    assert heading() == "1 case waiting"
    decide(rita, Case.objects.get(), "clear")
    assert [heading(show="closed"), heading(show="all", q="ev")] == [
        "1 closed case",
        "1 case found",
    ]
