from games.engine import position, suggest
from games.play.actions import playing
from games.play.models import Game
from tests.support import enter, error_of, fetch, leaderboard, play, resign, start_practice
from tests.vectors import WIN_SEED


def hint(api, game):
    return api.post(f"/api/v1/games/{game['id']}/hint/")


def test_a_hint_is_legal_free_and_counted_once_per_seq(guest):
    game = start_practice(guest, seed=WIN_SEED)
    first, again = hint(guest, game).json(), hint(guest, game).json()
    asked = fetch(guest, game).json()
    game = play(guest, game, [first["action"]])
    hint(guest, game)

    assert first == again
    assert (asked["score"], asked["seq"], asked["hints"], asked["pure"]) == (500, 0, 1, False)
    assert fetch(guest, game).json()["hints"] == 2


def test_a_hint_takes_a_ranked_game_off_the_pure_board(ada, daily):
    game = enter(ada, daily)
    hint(ada, game)
    resign(ada, game)

    assert leaderboard(ada, daily)["total"] == 1
    assert leaderboard(ada, daily, board="pure")["total"] == 0


def test_an_ended_game_gets_no_hint_and_stays_pure(ada):
    game = resign(ada, start_practice(ada))

    assert error_of(hint(ada, game)) == (422, "game_over")
    assert fetch(ada, game).json()["pure"]


def test_a_stuck_game_gets_a_null_hint(ada):
    # Dealing this one out unplayed leaves no legal move.
    game = play(ada, start_practice(ada, suits=4, seed="227"), ["deal"] * 5)

    assert hint(ada, game).json().items() >= {"action": None, "seq": 5, "others": []}.items()


def test_a_move_made_while_a_hint_is_planned_gets_a_fresh_hint(ada, monkeypatch):
    game = start_practice(ada, seed=WIN_SEED)

    def overtaken(plan, seen, stored):
        if seen["seq"] == 0:
            play(ada, game, ["deal"])
        return plan(seen, stored)

    monkeypatch.setattr(playing, "in_subprocess", overtaken)
    answer = hint(ada, game).json()

    assert answer["seq"] == 1
    assert answer["action"] == str(suggest(position(Game.objects.get().secret_state)))


def test_hints_can_be_counted_without_taking_one(ada, bob, daily):
    game = enter(ada, daily)
    assert fetch(ada, game, "hint/").json() == {"seq": 0, "hints": 0, "next_counts": True}
    assert hint(ada, game).json()["hints"] == 1
    assert fetch(ada, game, "hint/").json() == {"seq": 0, "hints": 1, "next_counts": False}
    play(ada, game, ["deal"])
    assert fetch(ada, game, "hint/").json() == {"seq": 1, "hints": 1, "next_counts": True}
    assert fetch(bob, game, "hint/").status_code == 404
