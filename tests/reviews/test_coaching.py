from random import Random

import pytest

from games.challenges.actions.boards import settle_due
from games.coach import coaching
from games.engine import shuffle
from games.engine.cards import format_cards
from games.play.actions.deleting import erase_games
from games.reviews.actions import requesting
from games.reviews.actions.analysing import coach_next
from games.reviews.models import Coaching
from plumbing.jobs.queues import CLAIM
from tests.solver.helpers import opening
from tests.support import enter, error_of, fetch, play, resign, start_practice
from tests.vectors import WIN_SEED

DEALS = ["deal"] * 2


@pytest.fixture(autouse=True)
def _few_playouts(monkeypatch):
    monkeypatch.setattr(coaching, "MOST_PLAYOUTS", 100)


def ask(api, game):
    return api.post(f"/api/v1/games/{game['id']}/coaching/")


def test_a_player_is_coached_while_the_deal_is_sealed_and_others_read_it_later(
    ada, bob, dailies, clock
):
    game = play(ada, enter(ada, dailies[1]), DEALS)
    assert error_of(ask(ada, game)) == (409, "still_playing")
    assert error_of(fetch(ada, resign(ada, game), "coaching/")) == (404, "not_found")
    waiting = ask(ada, game)
    assert (waiting.status_code, waiting.json()["status"]) == (202, "queued")

    assert [coach_next(), coach_next()] == [True, False]
    done = ask(ada, game)
    report = done.json()
    assert (done.status_code, report["status"], len(report["chances"])) == (200, "done", 3)
    assert {moment["played"] for moment in report["moments"]} == {"deal"}
    for moment in report["moments"]:
        seq, chances = moment["seq"], report["chances"]
        fall = chances[seq] - chances[seq + 1] + report["luck"][seq + 1]
        assert (moment["cost"], moment["theme"]) == (pytest.approx(fall), "early_deal")
    plan = f"/games/{game['id']}/replay/better/{report['moments'][0]['seq']}/"
    assert report["moments"][0]["better"] in ada.get(plan).text
    assert ada.get(f"/games/{game['id']}/replay/better/9/").url == f"/games/{game['id']}/replay/"
    for answer in (ask(bob, game), fetch(bob, game, "coaching/"), bob.get(plan)):
        assert answer.status_code == 404

    clock.move_to(dailies[1].settles_at)
    settle_due()
    assert fetch(bob, game, "coaching/").json() == report


def test_games_that_looked_the_same_get_the_same_coaching_to_the_digit(ada, bob):
    cards = list(shuffle("42", 2))
    # The ten cards on show and the two rows dealt stay where they are.
    twin = [*cards[74:], *cards[30:74], *cards[:30]]
    reports = []
    for api, deal in ((ada, cards), (bob, twin)):
        record = {"suits": 2, "cards": format_cards(deal), "actions": " ".join(DEALS)}
        game = resign(api, api.post("/api/v1/records/", record).json())
        ask(api, game)
        coach_next()
        reports.append(fetch(api, game, "coaching/").json())

    assert reports[0] == reports[1]
    assert reports[0]["moments"]


def test_progress_shows_and_a_killed_workers_game_is_taken_up_again(ada, clock, monkeypatch):
    game = resign(ada, play(ada, start_practice(ada, suits=2, seed="42"), DEALS))
    ask(ada, game)

    def killed(*args):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(coaching, "_measure_cost", killed)
        with pytest.raises(SystemExit):
            coach_next()

    halfway = fetch(ada, game, "coaching/").json()
    assert (halfway["status"], halfway["progress"], coach_next()) == ("running", 0.4, False)
    clock.shift(CLAIM)
    assert coach_next()
    assert fetch(ada, game, "coaching/").json()["moments"]


def test_a_player_has_a_limit_apart_from_the_solvers(ada, monkeypatch):
    monkeypatch.setattr(requesting, "PER_PLAYER_PER_DAY", 1)
    first, second = (resign(ada, start_practice(ada)) for _ in range(2))
    ask(ada, first)
    refusal = ask(ada, second)

    assert error_of(refusal) == (429, "review_limit")
    assert refusal.json()["detail"] == "You can do this only 1 time in 24 hours."
    assert ada.post(f"/api/v1/games/{second['id']}/review/").status_code == 202


def test_a_deleted_games_coaching_is_gone_at_once_and_forgotten_in_a_day(ada, clock):
    game = resign(ada, start_practice(ada))
    ask(ada, game)
    ada.delete(f"/api/v1/games/{game['id']}/")

    coach_next()
    assert fetch(ada, game, "coaching/").status_code == 404
    assert not Coaching.with_orphans.get().finished_at
    list(erase_games())
    clock.shift(25 * 60 * 60)
    requesting.forget_orphaned_reviews()
    assert not Coaching.with_orphans.exists()


def test_coaching_that_a_release_stored_gets_the_graphs_costs_and_true_reasons(ada):
    line = ["d1c", "undo", "deal", "deal", "deal"]
    game = resign(ada, play(ada, start_practice(ada, seed=WIN_SEED), line))
    ask(ada, game)
    graph = {"chances": [0.9, 0.9, 0.9, 0.6, 0.5, 0.6], "luck": [0, 0, 0, -0.1, 0.3, 0]}
    old = {"played": "deal", "better": "deal", "cost": 0.3, "reason": "Gains nothing at once."}
    moments = [{**old, "seq": 2, "better": "d1c"}, {**old, "seq": 3}, {**old, "seq": 4}]
    Coaching.objects.update(**graph, stood=[0, 3, 4, 5], secret_moments=moments)

    report = fetch(ada, game, "coaching/").json()

    assert report.items() >= graph.items()
    assert [(each["seq"], each["cost"]) for each in report["moments"]] == [(3, 0.4), (2, 0.2)]
    assert report["moments"][1]["reason"].startswith("It turns up a card before the deal.")
    assert report["moments"][1]["columns"] == [3]


def test_stored_coaching_that_missed_the_largest_fall_names_it_at_once(ada):
    game = resign(ada, play(ada, start_practice(ada, suits=2, seed="42"), DEALS))
    ask(ada, game)
    Coaching.objects.update(chances=[0.8, 0.75, 0.5], luck=[0] * 3, stood=[0, 1, 2])

    [moment] = fetch(ada, game, "coaching/").json()["moments"]

    assert (moment["seq"], moment["cost"], moment["theme"]) == (1, 0.25, "early_deal")
    play(ada, start_practice(ada, suits=2, seed="42"), ["deal", *moment["better"].split()])


@pytest.mark.parametrize(
    "number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))]
)
def test_in_a_random_game_each_cost_is_the_graphs_fall_and_the_largest_is_named(
    ada, monkeypatch, number
):
    monkeypatch.setattr(coaching, "POSITIONS_FOR_CHANCES", 200_000)
    random, suits, line = Random(number), (2, 4, 1)[number % 3], []
    state = opening(str(number), suits)
    while len(line) < 30 and (legal := state.legal_actions()):
        line.append(random.choice(legal))
        state = state.apply(line[-1])
    record = {"suits": suits, "seed": str(number), "actions": " ".join(map(str, line))}
    game = resign(ada, ada.post("/api/v1/records/", record).json())
    ask(ada, game)
    coach_next()

    report = fetch(ada, game, "coaching/").json()
    chances, luck, costs = (
        report["chances"],
        report["luck"],
        {m["seq"]: m["cost"] for m in report["moments"]},
    )
    falls = {n - 1: round(chances[n - 1] - chances[n] + luck[n], 3) for n in report["stood"][1:]}
    assert costs
    assert costs.items() <= falls.items()
    assert max(falls.values()) < 0.1 or max(falls.values()) == max(costs.values())
