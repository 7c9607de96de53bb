import pytest

from games.fairplay.actions import judging
from games.fairplay.actions.traces import TRACES_KEPT
from games.fairplay.models import Appeal
from games.fairplay.models.cases import MAX_APPEAL
from tests.desk.support import play_out, post, strong_case

BANNER = "Read the decision"


@pytest.fixture
def result(daily, ada):
    return play_out(daily, ada.user)


@pytest.fixture
def sanction(rita, result):
    strong_case(result)

    def give(kind):
        case = judging.open_case(result.player)
        return judging.judge(case, rita.user, kind, "A private note.", [result.pk])

    return give


def appeal(api, verdict, text):
    return post(api, f"/decisions/{verdict.public_id}/appeal/", text=text)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("disqualify", "1 game was taken out of the rankings"),
        ("bar", "barred from the rankings"),
        ("suspend", "was suspended"),
        ("rename", "username was changed"),
    ],
)
def test_a_player_is_told_the_kind_of_decision_and_no_more(ada, sanction, kind, words):
    sanction(kind)
    assert BANNER in ada.get("/").text
    page = ada.get("/decisions/").text
    assert words in page
    assert not [secret for secret in ("private note", "signal", "rita", BANNER) if secret in page]
    assert BANNER not in ada.get("/").text


def test_a_cleared_player_hears_nothing(ada, sanction):
    sanction("clear")
    assert BANNER not in ada.get("/").text
    assert "No reviewer has made a decision" in ada.get("/decisions/").text


def test_a_decision_takes_one_appeal_from_its_own_player(ada, bob, sanction):
    verdict = sanction("bar")
    assert appeal(bob, verdict, "Mine.").status_code == 404
    longest = "x\n" * (MAX_APPEAL // 2 - 1) + "xx"
    appeal(ada, verdict, longest.replace("\n", "\r\n"))
    page = appeal(ada, verdict, "And <another> thing.").text
    assert "appealed once" in page
    assert "And &lt;another&gt; thing." in page
    assert longest in page
    assert "Send appeal" not in page
    assert Appeal.objects.get().text == longest


def test_a_refused_appeal_is_not_lost_or_used_up(ada, sanction):
    verdict, text = sanction("bar"), "x" * (MAX_APPEAL + 1)
    assert "Say why" in appeal(ada, verdict, " ").text
    response = appeal(ada, verdict, text)
    assert response.status_code == 400
    assert text in response.text
    assert not Appeal.objects.exists()
    assert ada.get(response.request["PATH_INFO"]).url == "/decisions/"


def test_each_decision_says_only_what_the_others_leave_true(ada, rita, sanction):
    sanction("disqualify")
    bar, _ = sanction("bar"), sanction("suspend")
    page = ada.get("/decisions/").text
    assert "keep playing" not in page
    assert "still play" not in page

    judging.reverse(bar, rita.user, "Enough.")
    assert "Another decision still keeps your games out" in ada.get("/decisions/").text


def test_every_way_into_play_leads_a_suspended_player_to_the_decision(
    ada, dailies, result, sanction
):
    sanction("suspend")
    challenge = f"/challenges/{dailies[1].public_id}"
    for address in ("/practice/", "/friends/", f"{challenge}/play/", f"{challenge}/rematch/"):
        assert post(ada, address, suits=1).url == "/decisions/"
    assert ada.get(f"/games/{result.game.public_id}/").url == "/decisions/"


def test_the_privacy_page_states_how_long_traces_are_kept(guest):
    assert f"kept for {TRACES_KEPT.days} days" in guest.get("/privacy/").text
