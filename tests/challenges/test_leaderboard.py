import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.challenges.actions.entering import enter as enter_directly
from games.challenges.boards import Board
from games.challenges.models import Entry
from tests.fairplay.support import set_eligible
from tests.support import enter, error_of, leaderboard, play, resign, send, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

pytestmark = pytest.mark.sqlite


def names(board):
    return [row["username"] for row in board["entries"]]


@pytest.fixture
def crowd(daily, make_user):
    """120 ended entries, with many ties."""
    dice = random.Random(1)
    now = timezone.now()
    for n in range(120):
        game, _ = enter_directly(daily, make_user(f"player-{n}"))
        runs = dice.choice([0, 1, 8])
        set_eligible([game.result.pk], False)
        Entry.objects.filter(result=game.result).update(
            ended_at=now + timedelta(seconds=dice.randrange(2)),
            won=runs == 8,
            runs=runs,
            hidden=dice.randrange(2) if runs < 8 else 0,
            moves=dice.choice([100, 122, 500]),
            seconds=dice.randrange(2),
        )
        set_eligible([game.result.pk], True)


def test_games_rank_by_runs_face_down_cards_actions_time_and_end(make_api, guest, daily, clock):
    def finish(name, actions, seconds=0):
        api = make_api(name)
        game = play(api, enter(api, daily), actions[:-1])
        clock.shift(seconds)
        resign(api, play(api, game, actions[-1:]))

    finish("more-hidden", ["deal"])
    finish("more-actions", ["d1c", "undo", "d1c"])
    finish("slower", ["d1c"], seconds=60)
    finish("earlier", ["d1c"])
    finish("later", ["d1c"])
    finish("winner", WIN_LINE, seconds=600)

    board = leaderboard(guest, daily)
    assert names(board) == ["winner", "earlier", "later", "slower", "more-actions", "more-hidden"]
    assert [row["rank"] for row in board["entries"]] == [1, 2, 3, 4, 5, 6]
    assert [(r["won"], r["runs"], r["hidden"], r["score"], r["moves"]) for r in board["entries"]][
        :2
    ] == [(True, 8, 0, 1193, 107), (False, 0, 43, 499, 1)]
    assert (board["total"], board["me"], board["next"]) == (6, None, None)


def test_the_pure_board_leaves_out_games_with_an_undo(ada, bob, daily):
    resign(ada, play(ada, enter(ada, daily), ["deal", "undo", "d1c"]))
    game = enter(bob, daily)
    send(bob, game, "undo")  # refused, so it costs nothing
    resign(bob, game)

    assert names(leaderboard(ada, daily)) == ["ada", "bob"]
    assert leaderboard(ada, daily, board="pure")["me"] is None
    assert leaderboard(bob, daily, board="pure")["me"]["rank"] == 1


def test_only_ended_ranked_games_count_and_each_raises_the_version(ada, bob, daily):
    game = play(ada, enter(ada, daily), WIN_LINE[:3])
    resign(bob, start_practice(bob, seed=WIN_SEED))
    before = leaderboard(ada, daily)
    resign(ada, game)
    after = leaderboard(ada, daily)

    assert (before["total"], before["me"]) == (0, None)
    assert after["version"] > before["version"]
    assert [after["me"]] == after["entries"]


def test_the_winning_move_sent_twice_is_one_win_and_one_entry(ada, daily):
    game = play(ada, enter(ada, daily), WIN_LINE[:-1])
    first = send(ada, game, WIN_LINE[-1]).json()
    board = leaderboard(ada, daily)

    assert send(ada, game, WIN_LINE[-1]).json() == first
    assert (first["status"], board["total"]) == ("won", 1)
    assert leaderboard(ada, daily) == board


def test_pages_and_my_own_rank_agree_with_a_plain_sort(guest, daily, crowd):
    entries = sorted(
        Entry.objects.all(),
        key=lambda e: (-e.runs, e.hidden, e.moves, e.seconds, e.ended_at, e.pk),
    )
    rows, link = [], f"/api/v1/challenges/{daily.public_id}/leaderboard/"
    while link:
        page = guest.get(link).json()
        rows, link = rows + page["entries"], page["next"]

    assert [row["username"] for row in rows] == [entry.player.username for entry in entries]
    assert [Board(daily).row_of(entry.player) for entry in entries] == rows


def test_a_page_takes_four_queries(guest, daily, crowd, django_assert_num_queries):
    with django_assert_num_queries(4):
        assert len(leaderboard(guest, daily)["entries"]) == 50


@pytest.mark.parametrize("query", ["board=best", "page=0", "page=x", "page=" + "9" * 30])
def test_a_wrong_query_is_a_coded_400(guest, daily, query):
    response = guest.get(f"/api/v1/challenges/{daily.public_id}/leaderboard/?{query}")

    assert error_of(response) == (400, "invalid")


def test_the_field_puts_me_among_my_neighbours_and_on_the_histogram(guest, daily, crowd):
    rows = Board(daily).rows(1, 120)
    guest.force_login(User.objects.get(username=rows[99]["username"]))

    field = guest.get(f"/api/v1/challenges/{daily.public_id}/field/").json()

    bars = field["histogram"]
    assert (field["total"], field["percentile"], field["neighbours"]) == (120, 16, rows[97:102])
    assert [bar["runs"] for bar in bars if bar["mine"]] == [rows[99]["runs"]]
    assert [(b["fewest_moves"], b["most_moves"]) for b in bars if b["par"]] == [(None, 121)]
    for bar in bars:
        moves = range(bar["fewest_moves"] or 0, (bar["most_moves"] or 999) + 1)
        assert bar["count"] == sum(r["runs"] == bar["runs"] and r["moves"] in moves for r in rows)


def test_playing_now_counts_recent_unfinished_games(ada, bob, guest, make_api, daily, clock):
    enter(make_api("idle"), daily)
    clock.shift(timedelta(minutes=11))
    enter(ada, daily)
    resign(bob, enter(bob, daily))

    field = guest.get(f"/api/v1/challenges/{daily.public_id}/field/").json()

    assert (field["playing"], field["percentile"], field["neighbours"]) == (1, None, [])
