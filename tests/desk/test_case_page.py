import pytest

from games.challenges.actions.results import anonymise_entries, settle_due
from games.fairplay.actions import judging, reporting
from games.fairplay.actions.traces import Visit, leave_trace
from games.fairplay.models import Case, Verdict
from tests.desk.support import (
    QUEUE,
    decide,
    flag_copy,
    page_of,
    play_out,
    post,
    settle,
    strong_case,
)
from tests.support import leaderboard
from tests.vectors import WIN_LINE

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def entry(daily, ada):
    return play_out(daily, ada.user, WIN_LINE[:5])


@pytest.fixture
def case(entry):
    return strong_case(entry)


def test_a_verdict_opens_and_claims_the_next_case(rita, daily, entry, case):
    following = strong_case(play_out(daily, "eve"))
    assert rita.get(page_of(case)).context["draft"]["entries"] == [entry.pk]

    assert decide(rita, case, "disqualify", entries=[entry.pk]).url == page_of(following)
    assert [row["username"] for row in leaderboard(rita, daily)["entries"]] == ["eve"]
    assert Case.objects.get(pk=following.pk).claimed_by == rita.user
    assert decide(rita, following, "clear").url == QUEUE


@pytest.mark.parametrize("kind", ["clear", "bar", "suspend", "rename"])
def test_each_verdict_can_be_given_and_reversed_from_the_page(rita, case, kind):
    assert f'value="{kind}"' in rita.get(page_of(case)).text
    decide(rita, case, kind)
    verdict = Verdict.objects.get(kind=kind)
    assert f'value="{verdict.public_id}"' in rita.get(page_of(case)).text

    response = decide(rita, case, verdict.public_id)
    assert Verdict.objects.get(kind="reverse").reverses == verdict
    assert response.url == page_of(Case.objects.latest("pk"))


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"verdict": "disqualify"}, "Choose at least one"),
        ({"verdict": "disqualify", "entries": ["x"]}, "valid choice"),
        ({"verdict": "disqualify", "entries": ["9" * 30]}, "valid choice"),
        ({"verdict": ""}, "Choose a verdict"),
        ({"verdict": "banish"}, "no such verdict"),
        ({"verdict": "uphold"}, "no appeal"),
    ],
)
def test_a_refusal_is_explained_and_keeps_the_note(rita, case, fields, refusal):
    response = post(rita, page_of(case), note="My long note", **fields)
    assert response.status_code == 409
    assert refusal in response.text
    assert 'value="My long note"' in response.text
    assert not Verdict.objects.exists()


def test_a_case_closed_meanwhile_keeps_the_note(rita, rex, case):
    decide(rex, case, "clear")
    page = decide(rita, case, "bar", note="Too late").text
    assert "already been closed" in page
    assert 'value="Too late"' in page


def test_another_players_verdict_cannot_be_reversed_from_here(rita, daily, case):
    other = judging.judge(strong_case(play_out(daily, "eve")), rita.user, "bar", "A bot.")
    assert decide(rita, case, other.public_id).status_code == 409


def test_an_appeal_is_shown_with_the_evidence_and_users_text_stays_text(
    rita, ada, bob, case, daily, clock
):
    reporting.report(bob.user, case.signals.first().entry.game.public_id, "cheating", HOSTILE)
    verdict = judging.judge(case, rita.user, "bar", HOSTILE)
    reporting.appeal(ada.user, verdict.public_id, HOSTILE)
    appealed = Case.objects.get(status="open")

    # A report's comment may name cards, so it waits for the deal to settle.
    assert rita.get(page_of(appealed)).text.count("&lt;img src=x") == 3
    clock.move_to(daily.settles_at)
    settle_due()
    page = rita.get(page_of(appealed)).text
    assert "The pace signal." in page
    assert HOSTILE not in page
    assert page.count("&lt;img src=x") == 4  # the report, the appeal, and the note twice
    assert 'value="clear"' not in page
    decide(rita, appealed, "uphold")
    assert "the decision stands" in ada.get("/decisions/").text


def test_a_deleted_players_games_can_still_be_judged(rita, ada, entry, case):
    anonymise_entries(ada.user)
    Case.objects.update(player=None)
    page = rita.get(page_of(case)).text
    assert "[deleted]" in page
    assert 'value="bar"' not in page
    assert decide(rita, case, "disqualify", entries=[entry.pk]).status_code == 302


def test_a_copied_line_is_lined_up_with_its_source_past_padding(rita, daily, entry, clock):
    first, *rest = WIN_LINE[:5]
    copy = play_out(daily, "eve", [first, rest[0], "undo", *rest])
    settle(clock)
    flag_copy(copy, entry)
    pairs = rita.get(page_of(strong_case(copy))).context["dossier"].copy.pairs
    assert [pair.own.action for pair in pairs if pair.same] == WIN_LINE[:5]
    assert [pair.source for pair in pairs if not pair.same] == [None, None]


def test_the_page_takes_a_fixed_number_of_queries(
    rita, ada, dailies, clock, django_assert_num_queries
):
    games = [
        (play_out(daily, ada.user, ["deal"]), play_out(daily, f"source{daily.suits}", ["deal"]))
        for daily in dailies
    ]
    settle(clock)
    for mine, source in games:
        verdict = judging.judge(judging.open_case(ada.user), rita.user, "rename", "Rude.")
        reporting.appeal(ada.user, verdict.public_id, "It is not.")
        for each in (mine, source):
            leave_trace(each, Visit("device", "192.0.2.1"))
        flag_copy(mine, source)
        reporting.report(source.player, mine.game.public_id, "cheating")
        address = page_of(strong_case(mine))
        with django_assert_num_queries(21):
            assert "beside its source" in rita.get(address).text
