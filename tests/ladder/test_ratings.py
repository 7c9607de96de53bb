"""Ratings over many games, and what verdicts and deletion do to them."""

from itertools import accumulate
from random import Random

import pytest

from games.engine import GameState, Rules, shuffle
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Verdict
from games.ladder.models import LadderGame, Rating
from games.ladder.scale import change_for, levels_beaten
from games.play.actions.deleting import erase_games
from games.play.models import Deal, Game
from games.profiles.actions import delete_account
from games.results.models import Result
from games.results.outcomes import outcome_of
from games.simulation import honest
from spider_site.operations.verification import differences
from tests.fairplay.support import make_reviewer
from tests.ladder.support import climb, ladder, rate_all, result_of, start
from tests.support import export, fetch, play, resign, seeds
from tests.vectors import WIN_LINE

pytestmark = [pytest.mark.sqlite, pytest.mark.usefixtures("known_cards")]

# Written out again, so that a change to the scale cannot pass unseen.
HOUSE = {
    1: {"novice": 1380, "club": 1630, "expert": 1790, "master": 2000},
    2: {"novice": 1320, "club": 1680, "expert": 1900, "master": 2000},
}


def recomputed(api, games, suits, disqualified=()):
    """From the places that the API showed, by the formula in the manual."""
    rating = 1500
    for number, game in enumerate(games, 1):
        places = {one["level"]: one["place"] for one in result_of(api, game)["order"]}
        if game["id"] in disqualified:
            places[None] = 9
        surprise = sum(
            (places[None] < places[level])
            + (places[None] == places[level]) / 2
            - 1 / (1 + 10 ** ((theirs - rating) / 400))
            for level, theirs in HOUSE[suits].items()
        )
        rating += round(max(300 / (number + 1), 8) * surprise)
    return (rating, len(games)) if games else None


@pytest.mark.parametrize("seed", seeds(1))
def test_a_rating_equals_a_plain_recomputation_after_verdicts_and_reversals(ada, make_api, seed):
    random, rita = Random(seed), make_reviewer(make_api).user
    games, standing, given = [], [], []

    def new_game():
        suits = random.choice([1, 1, 2])
        line = random.choice([[], WIN_LINE[:3], WIN_LINE]) if suits == 1 else []
        games.append(resign(ada, play(ada, start(ada, suits), line)))

    def verdict():
        kind = random.choice([Verdict.Kind.DISQUALIFY] * 3 + [Verdict.Kind.BAR])
        chosen = [game["id"] for game in random.sample(games, 2)]
        entries = Result.objects.filter(game__public_id__in=chosen).values_list("pk", flat=True)
        try:
            standing.append(judge(open_case(ada.user), rita, kind, "Seen.", list(entries)))
        except CannotJudge:
            return
        given.append(kind)

    def reversal():
        if standing:
            given.append(reverse(standing.pop(random.randrange(len(standing))), rita, "No.").kind)

    new_game()
    new_game()
    for _ in range(12):
        # Two at once, so that a verdict can fall on a game that is yet to be rated.
        for step in random.choices([new_game, verdict, reversal], [3, 2, 3], k=2):
            step()
        rate_all()
        off = {result.game.public_id for v in standing for result in v.results.all()}
        is_barred = any(v.kind == Verdict.Kind.BAR for v in standing)
        for suits in HOUSE:
            counted = [g for g in games if g["suits"] == suits]
            me = ladder(ada, suits=suits)["me"]
            due = recomputed(ada, [] if is_barred else counted, suits, off)
            assert (me and (me["rating"], me["games"])) == due

    assert {"disqualify", "reverse"} <= set(given)
    assert list(differences()) == []


def test_a_bar_takes_a_rating_away_and_its_reversal_counts_the_games_since(ada, make_api):
    rita, first = make_reviewer(make_api).user, climb(ada, WIN_LINE)
    bar = judge(open_case(ada.user), rita, Verdict.Kind.BAR, "An engine.")
    second = climb(ada)

    assert ladder(ada)["me"] is None
    assert ada.get("/api/v1/players/ada/").json()["ratings"] == []
    assert result_of(ada, second)["rating"] is None
    reverse(bar, rita, "Served.")
    assert ladder(ada)["me"]["rating"] == recomputed(ada, [first, second], 1)[0]


def test_a_rating_is_listed_from_its_tenth_game(ada, bob, guest):
    for _ in range(9):
        climb(ada)
    climb(bob, WIN_LINE)
    assert ladder(guest)["entries"] == []
    me = ladder(ada)["me"]
    assert (me["rank"], me["games"], me["provisional"]) == (None, 9, True)

    tenth = result_of(ada, climb(ada))
    row = {"rank": 1, "username": "ada", "rating": tenth["rating"], "games": 10}
    assert ladder(guest)["entries"] == [ladder(ada)["me"]] == [row | {"provisional": False}]
    assert ladder(bob, following=True)["entries"] == ladder(guest, suits=2)["entries"] == []


def test_equal_ratings_rank_by_games_and_my_rank_is_my_rows(make_api):
    apis = [make_api(name) for name in ("ann", "ben", "cat")]
    for api, (value, games) in zip(apis, [(1600, 10), (1700, 10), (1600, 30)], strict=True):
        Rating.objects.create(player=api.user, suits=1, value=value, games=games)

    assert [row["username"] for row in ladder(apis[0])["entries"]] == ["ben", "cat", "ann"]
    assert [ladder(api)["me"]["rank"] for api in apis] == [3, 1, 2]


def test_stopping_never_rates_better_than_playing_on():
    opening = GameState.start(Rules.CLASSIC, shuffle("stopping", 2))
    lines = [honest.play_honestly(opening, honest.CASUAL, Random(n)) for n in range(5)]
    mine, *others = (
        list(accumulate((beat.action for beat in line), GameState.apply, initial=opening))
        for line in lines
    )
    # The house is met exactly along the way, where a tie by moves would reward stopping.
    house = [outcome_of(states[-1]) for states in others[:2]] + list(map(outcome_of, mine[9:11]))
    changes = [change_for(levels_beaten(outcome_of(state), house), 1500, 1, 2) for state in mine]

    assert changes == sorted(changes)
    assert changes[0] < changes[-1]


def test_the_profile_and_the_export_hold_it_all(ada, guest):
    results = [result_of(ada, climb(ada, line)) for line in (WIN_LINE, [])]
    unfinished = start(ada, 4)
    history = [result["rating"] for result in results]

    [shown] = guest.get("/api/v1/players/ada/").json()["ratings"]
    assert (shown["history"], shown["wins"], shown["games"]) == (history, 1, 2)
    assert len(guest.get("/api/v1/players/ada/games/").json()["results"]) == 2
    data = export(ada)
    assert data["ratings"] == [{"suits": 1, "games": 2, "rating": history[-1]}]
    assert [game["ladder"] for game in data["games"][:2]] == results
    sealed = data["games"][2]
    assert (sealed["id"], sealed["seed"], sealed["cards"]) == (unfinished["id"], None, None)


def test_deleting_an_account_takes_its_ladder_games_and_leaves_its_case_readable(ada, make_api):
    rita, game = make_reviewer(make_api), climb(ada)
    rita.post(f"/api/v1/games/{game['id']}/report/")
    case = open_case(ada.user)
    judge(case, rita.user, Verdict.Kind.DISQUALIFY, "Seen.", [Result.objects.get().pk])
    climb(ada)
    resign(ada, start(ada))
    start(ada)

    delete_account(ada.user)
    rate_all()
    assert fetch(rita, game).status_code == 404
    list(erase_games())

    assert [model.objects.count() for model in (LadderGame, Rating, Result, Game, Deal)] == [0] * 5
    assert "erased with the account" in rita.get(f"/admin/fairplay/case/{case.pk}/").text
    assert list(differences()) == []
