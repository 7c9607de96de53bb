"""No sanction rewards its subject, each does what the desk said, and a reversal restores all."""

from datetime import timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from hypothesis import given, settings
from hypothesis import strategies as st

from games.challenges.dailies import todays_dailies
from games.challenges.divisions import BoardName
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.actions.sanctions import enforce_next_batch
from games.fairplay.effects import Effects
from games.fairplay.models import Verdict
from games.ladder.scale import rating_after
from games.leagues.actions.seasons import sum_seasons
from games.leagues.models import Season
from games.profiles.actions import delete_account
from games.standings.models import Standing
from games.standings.periods import Period
from games.standings.rankings import Standings
from games.standings.streaks import streaks_of
from spider_site.operations.verification import differences
from tests.desk.support import decide, page_of, play_out, post
from tests.fairplay.support import catch_up, flag, make_reviewer, set_eligible
from tests.ladder.support import climb, deal_known_cards, ladder, result_of, start
from tests.leagues import support as leagues
from tests.stock import stock
from tests.support import seeds
from tests.vectors import WIN_LINE

UPGRADE = import_module("games.fairplay.migrations.0007_luck_and_forfeits")
LAST = 99  # the rank of one who has none


@pytest.fixture
def rita(make_api):
    return make_reviewer(make_api)


def work_off():
    catch_up()
    sum_seasons()


def play_days(clock, days):
    """Each day has, for each player, how many moves of a win they make in one suit."""
    for lengths in days:
        stock()
        daily = todays_dailies()[0]
        for api, length in lengths.items():
            play_out(daily, api.user, WIN_LINE[:length])
            clock.shift(timedelta(minutes=1))
        clock.move_to(daily.settles_at)
        work_off()


def figures_of(api, league):
    """By name. Higher is better."""
    figures = {}
    for table in Standing.objects.values_list("suits", "board", "period", "starts").distinct():
        suits, board, period, starts = table
        standings = Standings(suits, BoardName(board), Period(period), starts)
        row = standings.row_of(api.user) or {"rank": LAST, "points": 0}
        figures |= {(*table, "rank"): -row["rank"], (*table, "points"): row["points"]}
    for starts in Season.objects.values_list("starts", flat=True):
        row = leagues.table(api, league, date=starts)["me"]
        figures |= {(starts, "rank"): -(row["rank"] or LAST), (starts, "points"): row["points"]}
    return figures | {
        "rating": (ladder(api)["me"] or {"rating": 0})["rating"],
        "streak": streaks_of(api.user).longest,
    }


def titles_of(api):
    effects = Effects(open_case(api.user), {})
    return effects.titles.kept


@pytest.mark.parametrize("seed", seeds(1))
def test_no_sanction_raises_a_rank_points_or_a_rating(
    ada, rita, make_api, clock, monkeypatch, seed
):
    random, players = Random(seed), [ada, *map(make_api, ("bob", "cat", "dan"))]
    league = leagues.start(ada)
    for api in players[1:]:
        leagues.join(api, league)
    lengths = (0, 0, 1, 1, 3, 8, 30)
    play_days(clock, [{api: random.choice(lengths) for api in players} for _ in range(4)])
    deal_known_cards(monkeypatch)
    for line in random.sample([[], [], WIN_LINE[:3], WIN_LINE], 4):
        climb(ada, line)
    left, given = random.sample(list(ada.user.results.values_list("pk", flat=True)), 8), []

    while len(given) < 5:
        before, case = figures_of(ada, league), open_case(ada.user)
        chosen = [left.pop() for _ in range(random.choice([1, 1, 2]))] if len(given) < 4 else []
        effects = Effects.of_disqualifying(case, chosen) if chosen else Effects.of_barring(case)
        told = effects.titles.kept, effects.streaks[1], effects.ratings
        given.append(
            (judge(case, rita.user, "disqualify" if chosen else "bar", "No.", chosen), before)
        )
        work_off()

        after = figures_of(ada, league)
        assert {key: value for key, value in after.items() if value > before[key]} == {}
        rating = told[2][0].after or 0 if told[2] else before["rating"]
        assert (titles_of(ada), streaks_of(ada.user), after["rating"]) == (*told[:2], rating)
    assert list(differences()) == []

    for verdict, before in reversed(given):
        told = Effects.of_reversing(open_case(ada.user), verdict).ratings
        reverse(verdict, rita.user, "A mistake.")
        work_off()
        assert figures_of(ada, league) == before
        assert [change.after for change in told] in ([], [before["rating"]])
    assert list(differences()) == []


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([n / 2 for n in range(9)]), min_size=1, max_size=45), st.randoms())
def test_a_forfeit_raises_no_rating_whatever_follows_it(games, random):
    suits, forfeited = random.choice([1, 2, 4]), random.randrange(len(games))
    after = [0 if n == forfeited else beaten for n, beaten in enumerate(games)]

    assert rating_after(after, suits) <= rating_after(games, suits)


def test_losing_a_last_place_takes_no_points_from_a_rival(ada, bob, rita, make_api, clock):
    cat, won = make_api("cat"), len(WIN_LINE)
    play_days(clock, [{cat: won, bob: won, ada: 1}])
    before = ada.get("/api/v1/standings/", {"period": "all"}).json()["entries"]

    judge(open_case(ada.user), rita.user, "disqualify", "No.", [ada.user.results.get().pk])
    work_off()

    assert ada.get("/api/v1/standings/", {"period": "all"}).json()["entries"] == before[:2]


def test_a_disqualified_game_is_a_loss_in_the_statistics_and_says_so(ada, rita, monkeypatch):
    deal_known_cards(monkeypatch)
    lost, _ = climb(ada), climb(ada, WIN_LINE)
    before = ladder(ada)["me"]

    judge(open_case(ada.user), rita.user, "disqualify", "No.", [ada.user.results.earliest("pk").pk])

    [tally] = ada.get("/api/v1/statistics/").json()["results"]
    assert (tally["games"], tally["wins"], ladder(ada)["me"]) == (2, 1, before)
    assert result_of(ada, lost)["forfeited"] is True


def told(rita, case, verdict, **fields):
    return post(rita, f"{page_of(case)}effects/", verdict=verdict, **fields).json()["lines"]


def test_the_desk_says_what_a_verdict_will_do_and_does_nothing_yet(
    ada, bob, rita, clock, monkeypatch
):
    play_days(clock, [{ada: 30, bob: 1}, {ada: 1, bob: 3}, {}])
    deal_known_cards(monkeypatch)
    climb(ada, WIN_LINE)
    case, rating = open_case(ada.user), ladder(ada)["me"]["rating"]
    first, second, climbed = ada.user.results.order_by("pk").values_list("pk", flat=True)

    assert told(rita, case, "disqualify", results=f"{first},{climbed}") == [
        "Boards: It takes off 1 game and 28 points. It leaves 1 on.",
        "Titles, in all tables and leagues: They lose 4 to the next in line, including the week of "
        "10 Jun 2030. They keep none.",
        "Streak: It goes from 2 to 1 day. Their longest goes from 2 to 1 day.",
        f"Rating: In 1 suit, it goes from {rating} to 1320.",
    ]
    assert told(rita, case, "disqualify", results=second)[1].endswith("They keep 4.")
    assert told(rita, case, "bar")[3] == f"Rating: In 1 suit, they lose their {rating}."
    assert (told(rita, case, "clear"), Verdict.objects.count()) == ([], 0)

    bar = judge(case, rita.user, "bar", "No.")
    lines = told(rita, case, bar.public_id)
    assert lines[::3] == [
        "Boards: It puts back 2 games, with the points.",
        f"Rating: In 1 suit, they get {rating}.",
    ]


def test_it_says_what_becomes_of_games_that_have_no_points_or_rating_yet(ada, rita, daily):
    play_out(daily, ada.user, WIN_LINE[:1])
    start(ada)
    case, both = open_case(ada.user), list(ada.user.results.values_list("pk", flat=True))

    assert told(rita, case, "disqualify", results=both)[::4] == [
        "Boards: It takes off 1 game. It leaves none on.",
        "Later: 2 games with no points or rating yet will count as lost.",
    ]


def test_a_deleted_champions_other_games_can_be_judged_too(ada, bob, rita, clock):
    play_days(clock, [{ada: 30, bob: 1}, {ada: 30, bob: 1}])
    results = list(ada.user.results.order_by("pk"))
    case = flag(results[0], pace=1)
    delete_account(ada.user)
    both = [result.pk for result in results]

    assert "They lose 4 to" in told(rita, case, "disqualify", results=both)[1]
    assert decide(rita, case, "disqualify", results=both).status_code == 302
    work_off()
    assert not Standing.objects.exclude(deleted_player=None).exists()


@pytest.mark.parametrize(("named", "was_raised"), [(0, True), (1, False)])
def test_the_upgrade_lowers_just_the_ratings_that_a_verdict_raised(
    ada, rita, monkeypatch, named, was_raised
):
    deal_known_cards(monkeypatch)
    climb(ada), climb(ada, WIN_LINE), climb(ada, WIN_LINE)
    honest, result = ladder(ada)["me"], ada.user.results.order_by("pk")[named]
    judge(open_case(ada.user), rita.user, "disqualify", "No.", [result.pk])
    set_eligible([result.pk], False)  # as 0.2.0 left it
    stored = ladder(ada)["me"]
    assert (stored["rating"] > honest["rating"]) == was_raised

    UPGRADE.put_ratings_right(apps)
    while enforce_next_batch():
        pass

    assert ladder(ada)["me"] == (honest if was_raised else stored)
    reverse(judge(open_case(ada.user), rita.user, "bar", "No."), rita.user, "Yes.")
    assert ladder(ada)["me"] == (honest if was_raised else stored)
