from datetime import UTC, datetime, timedelta

import pytest

from games.coach import coaching
from games.play.models import Game
from games.reviews.actions.analysing import coach_next
from games.reviews.actions.grading import grade_next_game
from games.reviews.models import Grade
from tests.support import error_of, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

SUNDAY_NIGHT = datetime(2031, 3, 16, 23, 30, tzinfo=UTC)


def progress(api, query=""):
    return api.get(f"/api/v1/me/progress/{query}").json()


def graded(api, game, accuracy, choices=30):
    row = Game.objects.get(public_id=resign(api, game)["id"])
    Grade.objects.create(game=row, accuracy=accuracy, luck=50, choices=choices)


def test_weeks_count_as_statistics_do_and_a_short_game_weighs_little(ada, bob, clock):
    clock.move_to(SUNDAY_NIGHT)
    graded(ada, play(ada, start_practice(ada, suits=1, seed=WIN_SEED), WIN_LINE), 80, choices=39)
    graded(ada, start_practice(ada, suits=1), 0, choices=1)
    graded(bob, start_practice(bob, suits=1), 10)
    clock.shift(timedelta(hours=1))
    ada.delete(f"/api/v1/games/{resign(ada, start_practice(ada, suits=1))['id']}/")
    graded(ada, start_practice(ada, suits=4), 55)
    start_practice(ada, suits=1)

    assert progress(ada, "?suits=1")["results"] == [
        {"starts": "2031-03-17", "games": 1, "wins": 0, "accuracy": None},
        {"starts": "2031-03-10", "games": 2, "wins": 1, "accuracy": 78},
    ]
    assert progress(ada)["results"][0].items() >= {"games": 2, "accuracy": 55}.items()
    assert progress(ada, "?suits=2") == {"results": [], "themes": []}
    assert error_of(ada.get("/api/v1/me/progress/?suits=3"))[0] == 400


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ([30] * 10 + [90] * 9, "Play 1 more whole game to see"),
        ([50, 60] * 5 + [70, 80] * 5, "You are getting better"),
        ([70, 80] * 5 + [50, 60] * 5, "Your accuracy has fallen"),
        ([40, 80] * 5 + [50, 90] * 5, "No clear change"),
    ],
)
def test_a_trend_is_claimed_only_with_games_enough_and_beyond_the_noise(ada, clock, figures, words):
    graded(ada, start_practice(ada, suits=2), 0, choices=1)
    for accuracy in figures:
        clock.shift(60)
        graded(ada, start_practice(ada, suits=2), accuracy)

    assert words in ada.get("/learn/progress/").text


def test_themes_lead_to_examples_and_follow_the_coach_once_it_is_asked(ada, bob, monkeypatch):
    monkeypatch.setattr(coaching, "MOST_PLAYOUTS", 100)
    game = resign(ada, play(ada, start_practice(ada, suits=2, seed="42"), ["deal"] * 4))
    grade_next_game()

    [theme] = progress(ada)["themes"]
    assert (theme["theme"], theme["count"]) == ("early_deal", 3)
    example = f"/games/{game['id']}/replay/better/{theme['examples'][0]['seq']}/"
    assert example in ada.get("/learn/progress/").text
    assert "Back to your progress" in ada.get(example).text
    assert bob.get(example).status_code == 404

    ada.post(f"/api/v1/games/{game['id']}/coaching/")
    coach_next()
    report, [theme] = fetch(ada, game, "coaching/").json(), progress(ada)["themes"]
    assert [each["seq"] for each in theme["examples"]] == [m["seq"] for m in report["moments"]]
    assert report["accuracy"] == progress(ada)["results"][0]["accuracy"]
