import re

import pytest

from games.challenges.actions.boards import anonymise_entries, settle_due
from games.challenges.models import DeletedPlayer
from games.fairplay.actions import judging, reporting
from games.fairplay.actions.traces import Device, leave_trace
from games.fairplay.models import Appeal, Case, Verdict
from games.profiles.actions import delete_account
from tests.desk.support import (
    LOG,
    QUEUE,
    decide,
    flag_copy,
    page_of,
    play_out,
    post,
    settle,
    strong_case,
)
from tests.fairplay.support import flag
from tests.support import leaderboard
from tests.vectors import WIN_LINE

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def result(daily, ada):
    return play_out(daily, ada.user, WIN_LINE[:5])


@pytest.fixture
def case(result):
    return strong_case(result)


def test_a_verdict_opens_and_claims_the_next_case(rita, daily, result, case):
    following = strong_case(play_out(daily, "eve"))
    assert rita.get(page_of(case)).context["draft"]["results"] == {result.pk}

    assert decide(rita, case, "disqualify", results=[result.pk]).url == page_of(following)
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
        ({"verdict": "disqualify", "results": ["x"]}, "valid choice"),
        ({"verdict": "disqualify", "results": ["9" * 30]}, "valid choice"),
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
    reporting.report(bob.user, case.signals.first().result.game.public_id, "cheating", HOSTILE)
    verdict = judging.judge(case, rita.user, "bar", HOSTILE)
    reporting.appeal(ada.user, verdict.public_id, HOSTILE)
    appealed = Case.objects.get(status="open")

    clock.move_to(daily.settles_at)
    settle_due()
    page = rita.get(page_of(appealed)).text
    assert "The pace signal." in page
    assert HOSTILE not in page
    assert page.count("&lt;img src=x") == 4  # the report, the appeal, and the note twice
    assert 'value="clear"' not in page
    decide(rita, appealed, "uphold")
    assert "did not change the decision" in ada.get("/decisions/").text


def test_a_deleted_players_games_can_still_be_judged(rita, ada, result, case):
    anonymise_entries(ada.user, DeletedPlayer.objects.create())
    Case.objects.update(player=None)
    page = rita.get(page_of(case)).text
    assert "[deleted]" in page
    assert 'value="bar"' not in page
    assert decide(rita, case, "disqualify", results=[result.pk]).status_code == 302


def test_a_copied_line_is_lined_up_with_its_source_past_padding(rita, daily, result, clock):
    first, *rest = WIN_LINE[:5]
    copy = play_out(daily, "eve", [first, rest[0], "undo", *rest])
    settle(clock)
    flag_copy(copy, result)
    pairs = rita.get(page_of(strong_case(copy))).context["details"].copy.pairs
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
        for each in (mine, source):
            leave_trace(each, Device("device", "192.0.2.1"))
        flag_copy(mine, source)
        reporting.report(source.player, mine.game.public_id, "cheating")
        verdict = judging.judge(
            judging.open_case(ada.user), rita.user, "disqualify", "No.", [mine.pk]
        )
        reporting.appeal(ada.user, verdict.public_id, "It is not.")
        address = page_of(Case.objects.get(status="open")) + f"?game={games[0][0].game.public_id}"
        with django_assert_num_queries(32):
            assert "beside its source" in rita.get(address).text


def offered(page):
    return [choice.label for choice in page.context["choices"]]


def stamp_on(page):
    return re.search(r'name="seen" value="([^"]+)"', page.text)[1]


def still_open():
    return Case.objects.get(status="open")


def appealed(rita, player, kind, results=()):
    verdict = judging.judge(judging.open_case(player), rita.user, kind, "Seen.", results)
    return reporting.appeal(player, verdict.public_id, f"Against the {kind}.")


def outcomes():
    return list(Appeal.objects.order_by("pk").values_list("outcome", flat=True))


@pytest.mark.parametrize(
    ("kind", "left"),
    [
        ("disqualify", ["Clear", "Bar", "Suspend", "Rename"]),
        ("bar", ["Clear", "Disqualify", "Suspend", "Rename"]),
        ("suspend", ["Clear", "Disqualify", "Rename"]),
        ("rename", ["Clear", "Disqualify", "Bar", "Suspend"]),
    ],
)
def test_a_verdict_that_would_change_nothing_is_neither_offered_nor_given(
    rita, ada, result, kind, left
):
    decide(rita, judging.open_case(ada.user), kind, results=[result.pk])
    case = judging.open_case(ada.user)

    assert offered(rita.get(page_of(case))) == left
    assert decide(rita, case, kind, results=[result.pk]).status_code == 409
    assert Verdict.objects.count() == 1


def test_a_reversal_says_which_verdicts_it_leaves(rita, ada, case):
    decide(rita, case, "bar")
    decide(rita, judging.open_case(ada.user), "suspend")

    assert "That leaves “Suspended on 15 Jun 2030, 12:00”" in rita.get(page_of(case)).text


def test_each_appeal_is_answered_by_itself(rita, ada, result, clock):
    settle(clock)
    first = appealed(rita, ada.user, "disqualify", [result.pk])
    appealed(rita, ada.user, "bar")
    assert decide(rita, still_open(), "rename").url == page_of(still_open())
    assert outcomes() == ["pending", "pending"]
    assert "A reviewer read" not in ada.get("/decisions/").text

    assert rita.get(page_of(still_open())).context["choices"][0].value == first.public_id
    decide(rita, still_open(), "uphold")
    assert outcomes() == ["upheld", "pending"]
    grant = rita.get(page_of(still_open())).context["choices"][0]
    assert decide(rita, still_open(), grant.value).url == QUEUE
    assert outcomes() == ["upheld", "reversed"]


@pytest.mark.parametrize(
    ("kind", "left"),
    [
        ("uphold", "Pace, Linked account, 1 cheating report, 1 username report"),
        ("rename", "Appeal, Pace, Linked account, 1 cheating report"),
        ("disqualify", "Appeal, 1 username report"),
        ("bar", "Appeal, 1 username report"),
        ("clear", "Appeal"),
    ],
)
def test_what_a_verdict_does_not_answer_stays_open(
    rita, ada, bob, dailies, result, clock, kind, left
):
    newer = play_out(dailies[1], ada.user)
    settle(clock)
    strong_case(result)
    appealed(rita, ada.user, "disqualify", [result.pk])
    case = strong_case(newer)
    for reason in ("cheating", "username"):
        reporting.report(bob.user, newer.game.public_id, reason)
    assert rita.get(page_of(case)).context["draft"]["results"] == {newer.pk}

    assert decide(rita, case, kind, results=[newer.pk]).url == page_of(still_open())
    assert (still_open().headline, still_open().claimed_by) == (left, rita.user)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("appeal", "The player has appealed"),
        ("signal", "The signals have changed"),
        ("report", "The reports have changed"),
        ("reversal", "another verdict on this player"),
        ("name", "name has changed"),
    ],
)
def test_a_verdict_on_a_case_that_has_changed_is_stopped_and_kept(
    rita, rex, ada, bob, result, change, words
):
    renaming = judging.judge(judging.open_case(ada.user), rex.user, "rename", "Rude.")
    case = flag(result, pace=1)
    draft = {"note": "My long note", "results": [result.pk]}
    seen = stamp_on(rita.get(page_of(case)))
    ada.user.username = "adele"
    {
        "appeal": lambda: reporting.appeal(ada.user, renaming.public_id, "It is my name."),
        "signal": lambda: flag(result, copied=50),
        "report": lambda: reporting.report(bob.user, result.game.public_id, "cheating"),
        "reversal": lambda: judging.reverse(renaming, rex.user, "Harmless."),
        "name": lambda: ada.user.save(update_fields=["username"]),
    }[change]()

    stopped = decide(rita, case, "disqualify", seen=seen, **draft)
    assert (stopped.status_code, words in stopped.text) == (409, True)
    assert 'value="My long note"' in stopped.text
    assert len(re.findall(f'value="(?:disqualify|{result.pk})"[^>]* checked', stopped.text)) == 2
    assert not result.verdicts.exists()

    decide(rita, case, "disqualify", seen=stamp_on(stopped), **draft)
    assert result.verdicts.get().note == "My long note"


def test_a_report_names_its_game_unless_it_is_about_the_name(rita, bob, result, clock):
    settle(clock)
    link = f'<a href="?game={result.game.public_id}">15 Jun 2030, 1 suit</a>'
    reporting.report(bob.user, result.game.public_id, "username", "Say it aloud.")
    page = rita.get(page_of(still_open()))
    assert (page.context["draft"]["results"], still_open().best_rank) == (set(), None)
    assert ["Say it aloud." in page.text, link in page.text] == [True, False]

    reporting.report(bob.user, result.game.public_id, "cheating")
    page = rita.get(page_of(still_open()))
    assert (page.context["draft"]["results"], link in page.text) == ({result.pk}, True)


def test_an_appeal_can_be_granted_after_its_account_is_deleted(rita, ada, daily, result):
    verdict = appealed(rita, ada.user, "bar")
    delete_account(ada.user)

    assert decide(rita, still_open(), verdict.public_id).url == QUEUE
    assert leaderboard(rita, daily)["total"] == 1


def test_a_case_opened_after_a_reversal_shows_and_ticks_the_evidence_behind_it(rita, daily):
    result = play_out(daily, "eve")
    bar = judging.judge(strong_case(result), rita.user, "bar", "Too harsh.")
    judging.reverse(bar, rita.user, "One game is enough.")

    page = rita.get(page_of(judging.open_case(result.player)))
    assert "Behind a reversed verdict" in page.text
    assert page.context["draft"]["results"] == {result.pk}


def test_history_and_the_log_name_a_verdicts_games(rita, daily):
    result = play_out(daily, "eve")
    case = strong_case(result)
    judging.judge(case, rita.user, "disqualify", "A solver.", [result.pk])

    for address in (page_of(case), LOG):
        assert "(15 Jun 2030, 1 suit)" in rita.get(address).text
    assert "Games disqualified." in rita.get(QUEUE, {"q": "eve"}).text
