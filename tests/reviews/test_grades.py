from games.challenges.actions.boards import settle_due
from games.engine import shuffle
from games.engine.cards import format_cards
from games.play.actions.deleting import erase_games
from games.reviews.actions.grading import grade_awaited_game, grade_next_game
from games.reviews.models import Grade
from tests.support import enter, error_of, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

DEALS = ["deal"] * 2
NOT_YET = {"done": False, "accuracy": None, "luck": None}


def grade(api, game):
    return fetch(api, game, "accuracy/").json()


def test_a_sealed_game_is_graded_unasked_and_others_read_it_later(ada, bob, dailies, clock):
    game = play(ada, enter(ada, dailies[1]), DEALS)
    assert error_of(fetch(ada, game, "accuracy/")) == (409, "still_playing")
    resign(ada, game)

    assert [grade_awaited_game(), grade_next_game()] == [True, False]
    own = grade(ada, game)
    assert own["done"]
    assert {own["accuracy"], own["luck"]} <= set(range(101))
    assert fetch(bob, game, "accuracy/").status_code == 404

    clock.move_to(dailies[1].settles_at)
    settle_due()
    assert grade(bob, game) == own


def test_games_that_looked_the_same_get_the_same_figures(ada, bob):
    cards = list(shuffle("42", 2))
    twin = [*cards[74:], *cards[30:74], *cards[:30]]
    for api, deal in ((ada, cards), (bob, twin)):
        record = {"suits": 2, "cards": format_cards(deal), "actions": " ".join(DEALS)}
        resign(api, api.post("/api/v1/records/", record).json())
        assert grade_next_game()

    one, other = Grade.objects.values("accuracy", "luck", "secret_mistakes")
    assert one == other
    assert one["secret_mistakes"]


def test_an_upload_waits_behind_games_just_played(ada):
    record = {"suits": 1, "seed": WIN_SEED, "actions": " ".join(WIN_LINE)}
    game = ada.post("/api/v1/records/", record).json()

    assert (grade(ada, game), grade_awaited_game()) == (NOT_YET, False)
    assert grade_next_game()
    assert grade(ada, game)["done"]


def test_an_expired_game_goes_first_only_once_its_own_player_looks(ada, bob, daily, clock):
    game = play(ada, enter(ada, daily), DEALS)
    clock.move_to(daily.settles_at)
    settle_due()

    assert (grade(bob, game), grade_awaited_game()) == (NOT_YET, False)
    assert (grade(ada, game), grade_awaited_game()) == (NOT_YET, True)


def test_following_hints_earns_next_to_nothing(ada):
    game = start_practice(ada, suits=2, seed="42")
    for _ in range(6):
        game = play(ada, game, [ada.post(f"/api/v1/games/{game['id']}/hint/").json()["action"]])
    resign(ada, game)
    grade_next_game()

    assert grade(ada, game)["accuracy"] <= 5


def test_a_deleted_game_leaves_no_figures_whenever_it_goes(ada):
    early, late = (resign(ada, play(ada, start_practice(ada), DEALS)) for _ in range(2))
    ada.delete(f"/api/v1/games/{early['id']}/")
    assert [grade_next_game(), grade_next_game(), Grade.objects.count()] == [True, True, 1]

    ada.delete(f"/api/v1/games/{late['id']}/")
    list(erase_games())
    assert not Grade.objects.exists()
