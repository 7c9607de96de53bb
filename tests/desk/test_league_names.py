"""A league's name, from a member's report to the reversal of its ban."""

import json

import pytest
from django.utils.html import escape

from games.fairplay.access import open_cases
from games.fairplay.actions import reporting
from games.fairplay.models import Report, Verdict
from games.leagues.models import League
from games.profiles.actions import delete_account
from tests.desk.support import LOG, QUEUE, decide, page_of, play_out, post

RUDE = "<i>Rude</i> and as long as a league's name can be!"


def found(owner, name, *members):
    league = owner.post("/api/v1/leagues/", {"name": name}).json()
    for member in members:
        member.post("/api/v1/leagues/join/", {"invite": league["invite"]})
    return League.objects.get(public_id=league["id"])


def send(api, league, route, **body):
    return api.post(f"/api/v1/leagues/{league.public_id}/{route}/", body)


def name_of(league):
    return League.objects.get(pk=league.pk).name


def ban(reviewer, name):
    report = Report.objects.filter(league_name=name, case__status="open").earliest("pk")
    choice = f"ban_name:{report.pk}"
    assert f'value="{choice}"' in reviewer.get(page_of(report.case)).text
    assert decide(reviewer, report.case, choice).status_code == 302
    return Verdict.objects.latest("pk")


def reverse(reviewer, verdict):
    assert decide(reviewer, verdict.case, verdict.public_id).status_code == 302


@pytest.fixture
def league(ada, bob):
    return found(ada, RUDE, bob)


def test_a_name_is_reported_banned_appealed_and_given_back(ada, bob, rita, league):
    page = f"/leagues/{league.public_id}/report/"
    assert escape(RUDE) in bob.get(page).text
    assert post(bob, page, comment="Read it.").url == f"/leagues/{league.public_id}/"
    assert "1 league name report" in rita.get(QUEUE).text
    desk = rita.get(page_of(open_cases().get(player=ada.user))).text
    assert escape(RUDE) in desk
    assert "Read it." in desk
    assert not [text for text in (RUDE, league.public_id, league.invite) if text in desk]

    verdict = ban(rita, RUDE)
    assert name_of(league).startswith("League ")
    assert not open_cases().exists()
    assert escape(RUDE) in rita.get(LOG).text
    told = ada.get("/decisions/").text
    assert f"{escape(RUDE)}</bdi>” unsuitable for a league" in told
    assert "bob" not in told
    disguised = RUDE.upper().replace(" ", "").replace("A", "\N{CYRILLIC SMALL LETTER A}")
    assert send(ada, league, "rename", name=disguised).json()["code"] == "name_banned"
    assert (
        "has banned that name" in post(ada, f"/leagues/{league.public_id}/manage/", name=RUDE).text
    )

    post(ada, f"/decisions/{verdict.public_id}/appeal/", text="It is a village.")
    assert decide(rita, open_cases().get(), verdict.public_id).status_code == 302
    assert name_of(league) == RUDE
    assert send(ada, league, "rename", name=disguised).status_code == 200
    export = json.loads(bob.get("/accounts/data/download/").getvalue())
    assert [report["league_name"] for report in export["reports_made"]] == [RUDE]


def test_members_report_the_namer_within_their_allowance(
    ada, bob, guest, make_api, league, daily, settings, monkeypatch
):
    settings.SPIDER_RATE_LIMITS = True
    monkeypatch.setattr(reporting, "REPORTS_PER_DAY", 2)
    send(ada, league, "hand-over", username="bob")
    stranger, page = make_api("cy"), f"/leagues/{league.public_id}/report/"
    answers = [send(api, league, "report").status_code for api in (guest, stranger, ada, bob, bob)]
    assert answers == [404, 404, 403, 204, 204]
    assert [api.get(page).status_code for api in (guest, stranger, ada)] == [302, 404, 403]
    assert Report.objects.get().case.player == ada.user

    game = f"/api/v1/games/{play_out(daily, ada.user).game.public_id}/report/"
    assert bob.post(game, {"reason": "league_name"}).status_code == 400
    assert bob.post(game).status_code == 204
    refused = post(bob, page, comment="One more.")
    assert (refused.status_code, "One more." in refused.text) == (429, True)


def test_each_name_in_a_case_waits_for_its_own_answer(ada, bob, rita, league):
    fine, closed = found(ada, "Fine", bob), found(ada, "Closed", bob)
    for each in (fine, closed, league):
        send(bob, each, "report")
    ada.delete(f"/api/v1/leagues/{closed.public_id}/")
    for kind in ("bar", "rename"):
        decide(rita, open_cases().get(), kind)
    ban(rita, RUDE)
    send(bob, league, "report")

    case = open_cases().get()
    left = list(case.reports.order_by("pk"))
    assert [report.league_name for report in left] == ["Fine", "Closed", name_of(league)]
    assert "has since closed" in rita.get(page_of(case)).text
    for key in (left[1].pk, left[2].pk, "", "x"):
        assert decide(rita, case, f"ban_name:{key}").status_code == 409
    decide(rita, case, "clear")
    assert (open_cases().exists(), name_of(fine)) == (False, "Fine")


def test_a_verdict_leaves_a_name_that_was_chosen_since(ada, bob, rita, league):
    send(bob, league, "report")
    send(ada, league, "rename", name="Ruder")
    first = ban(rita, RUDE)
    assert name_of(league) == "Ruder"
    assert send(ada, league, "rename", name=RUDE).status_code == 409

    send(bob, league, "report")
    second = ban(rita, "Ruder")
    reverse(rita, first)
    assert name_of(league).startswith("League ")
    send(ada, league, "rename", name="Polite")
    reverse(rita, second)
    assert name_of(league) == "Polite"


def test_a_deleted_namers_names_go_unless_a_league_still_has_them(ada, bob, rita, league):
    kept, other = found(ada, "Kept", bob), found(bob, "Other", ada, rita)
    for each in (league, kept):
        send(bob, each, "report")
    send(rita, other, "report")
    verdict = ban(rita, RUDE)
    delete_account(ada.user)

    assert set(Report.objects.values_list("league_name", flat=True)) == {"", "Kept", "Other"}
    assert "Rude" not in rita.get(page_of(verdict.case)).text
    assert send(bob, league, "rename", name=RUDE).status_code == 409
    reverse(rita, verdict)
    assert name_of(league).startswith("League ")
    # What reopens for a deleted account must not join somebody else's case.
    decide(rita, open_cases().get(player=None), "clear")
    reverse(rita, Verdict.objects.latest("pk"))
    assert open_cases().get(player=bob.user).reports.count() == 1
    ban(rita, "Kept")
    assert name_of(kept).startswith("League ")
