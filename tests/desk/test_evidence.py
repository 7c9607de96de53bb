"""A case shows every game that it rests on, and no words that could name a sealed card."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction

from frontend.desk import case_page
from games.fairplay.actions import judging, reporting
from games.fairplay.actions.cases import file_readings
from games.fairplay.models import Assessment, Case, Signal
from games.fairplay.signals.log import Reading
from games.results.models import Result
from tests.desk.support import QUEUE, decide, page_of, play_out, route_of, settle, strong_case
from tests.fairplay.support import flag
from tests.ladder.support import climb, deal_known_cards, start
from tests.support import resign


@pytest.fixture
def games(ada, monkeypatch):
    """Five ladder games in one minute, of which a case lists the latest one unasked."""
    monkeypatch.setattr(case_page, "RECENT_GAMES", 1)
    deal_known_cards(monkeypatch)
    for _ in range(5):
        climb(ada)
    return list(Result.objects.order_by("pk"))


def listed(page):
    return re.findall(r'name="results" value="(\d+)"( checked)?', page.text)


def test_every_game_that_a_signal_counts_is_listed_ticked_and_judged_together(rita, games):
    counted = [game.pk for game in games[1:4]]
    with transaction.atomic():
        file_readings(games[3], {"engine_play": Reading(True, 5, "In 3.", counted=counted)})
    case = Case.objects.get()

    page = rita.get(page_of(case))
    assert listed(page) == [
        *((str(pk), " checked") for pk in counted[::-1]),
        (str(games[4].pk), ""),
    ]
    assert "2 more</a>" in page.text
    assert "List all 5" in page.text
    assert len(listed(rita.get(page_of(case), {"all": 1}))) == 5
    assert rita.get(route_of(case, games[1], "frames")).status_code == 200

    # More than Django takes as fields of their own.
    decide(rita, case, "disqualify", results=",".join(map(str, [*counted, *range(9000, 11000)])))
    assert list(Result.objects.filter(forfeited=True).order_by("pk")) == games[1:4]


def test_the_upgrade_lists_the_games_that_a_stored_sentence_counts(rita, games):
    Assessment.objects.update(choices={"real": 30})
    Assessment.objects.filter(pk__in=[games[2].pk, games[3].pk]).update(choices={"real": 2})
    case = flag(games[3], engine_play=5)
    case.signals.update(sentence="In 2 games, up to this one, 31 of 32 real choices")

    import_module("games.fairplay.migrations.0007_luck_and_forfeits").list_counted_games(apps)

    assert rita.get(page_of(case)).context["draft"]["results"] == {games[1].pk, games[3].pk}


def test_games_of_one_minute_have_names_of_their_own(rita, games):
    page = rita.get(page_of(strong_case(games[0])), {"all": 1})

    assert len(set(re.findall(r'aria-label="Disqualify ([^"]+)"', page.text))) == 5


@pytest.mark.parametrize("kind", Signal.Kind.values)
def test_each_signal_says_what_to_make_of_it(rita, daily, clock, kind):
    result = play_out(daily, "eve")
    settle(clock)
    page = rita.get(page_of(flag(result, **{kind: 4}))).text

    assert re.search(r'<p class="advice">[A-Z][^<]{60,}', page)
    assert "thresholds" not in page


def test_a_marked_choice_has_the_engines_move(rita, games):
    choices = {"real": 2, "nearest": "best", "agreed": [0], "differed": [1]}
    Assessment.objects.update(choices=choices, secret_advice={1: "a1b"})
    charts = route_of(strong_case(games[0]), games[0], "charts")

    marks = {"engine": "the coach", "agreed": [1], "differed": [2], "advised": {"2": "a1b"}}
    assert rita.get(charts).json()["choices"] == marks
    Assessment.objects.update(secret_advice=None)  # as an earlier release left it
    assert rita.get(charts).json()["choices"] == marks | {"advised": {}}


@pytest.mark.parametrize("reason", ["username", "cheating"])
def test_a_report_waits_for_its_writers_game_whatever_it_is_about(
    rita, bob, games, daily, clock, reason
):
    play_out(daily, bob.user)
    reporting.report(bob.user, games[0].game.public_id, reason, "The king is next.")
    page = page_of(Case.objects.get())
    assert "The king" not in rita.get(page).text

    settle(clock)
    assert "The king" in rita.get(page).text


def test_a_report_of_a_name_waits_for_the_game_that_it_came_from(rita, bob, daily):
    reporting.report(bob.user, play_out(daily, "eve").game.public_id, "username", "The king.")

    assert "The king" not in rita.get(page_of(Case.objects.get())).text


def test_an_appeal_waits_for_a_ladder_game_and_its_case_is_then_named_for_it(rita, ada, games):
    verdict = judging.judge(strong_case(games[0]), rita.user, "disqualify", "No.", [games[0].pk])
    under_way = start(ada)
    reporting.appeal(ada.user, verdict.public_id, "The king is next.")
    case = Case.objects.get(status="open")
    assert "The king" not in rita.get(page_of(case)).text

    resign(ada, under_way)
    assert "The king" in rita.get(page_of(case)).text
    decide(rita, case, verdict.public_id)
    assert "<p>Appeal</p>" in rita.get(QUEUE, {"show": "closed"}).text


def test_the_admin_says_what_is_sealed_and_shows_no_raw_value(make_api, ada, daily):
    admin = make_api("root", is_staff=True, is_superuser=True)
    start(ada)
    game = admin.get(f"/admin/play/game/{Result.objects.get().game_id}/change/").text
    challenge = admin.get(f"/admin/challenges/challenge/{daily.pk}/change/").text

    assert ("until the game ends" in game, "until the challenge" in game) == (True, False)
    assert "Sealed until the challenge ends" in challenge
    assert not re.search(r">None<|\+00:00<", game + challenge)
