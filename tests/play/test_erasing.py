"""What is deleted is out of reach at once, and the worker erases it a little at a time."""

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.play.actions import deleting
from games.play.actions.deleting import erase_games
from games.play.models import Deal, Game, Hint, StoredMove
from games.profiles.actions import delete_account
from games.reviews.models import Review
from spider_site.operations.verification import differences
from tests.play.test_deleting import delete, upload
from tests.support import enter, fetch, play, resign, send, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

pytestmark = pytest.mark.sqlite


@pytest.fixture(autouse=True)
def _short_steps(monkeypatch):
    monkeypatch.setattr(deleting, "SEQS_ERASED_AT_ONCE", 3)


def after_each_step(look):
    """Each step is by a new worker, as if the last had been killed."""
    seen = [look()]
    while Game.objects.being_erased().exists():
        assert list(differences()) == []
        next(erase_games())
        seen.append(look())
    assert list(differences()) == []
    return seen


def with_hints(api, game, actions):
    for action in actions:
        game = send(api, game, action, think_ms=900, input="tap").json()
        assert api.post(f"/api/v1/games/{game['id']}/hint/").status_code == 200
    return game


def test_a_game_goes_in_steps_and_nothing_else_goes_with_it(ada):
    kept = play(ada, start_practice(ada), ["deal"])
    game = resign(ada, with_hints(ada, upload(ada, WIN_LINE[:20]), WIN_LINE[20:27]))
    times = dict.fromkeys(("asked_at", "finished_at"), timezone.now())
    stored = Game.objects.get(public_id=game["id"])
    Review.objects.create(game=stored, last_winnable=27, line=" ".join(WIN_LINE[27:]), **times)

    delete(ada, game)

    rows = after_each_step(lambda: (StoredMove.secret_rows.count(), Hint.secret_rows.count()))
    assert rows == [(8, 7), (6, 4), (3, 1), (1, 0)]
    assert Game.objects.get().public_id == kept["id"]
    assert Deal.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_half_erased_game_shows_nowhere(ada, guest, make_api, capsys):
    game = play(ada, start_practice(ada, seed=WIN_SEED), WIN_LINE[:7])
    staff = make_api("boss", is_staff=True, is_superuser=True)
    pages = [
        (ada, "/players/ada/"),
        (ada, "/api/v1/me/export/"),
        (staff, "/admin/play/game/"),
        (staff, "/admin/play/storedmove/"),
    ]

    def shown():
        return [game["id"].encode() in api.get(address).getvalue() for api, address in pages]

    assert all(shown())
    delete(ada, game)
    next(erase_games())

    assert not any(shown())
    assert {fetch(ada, game).status_code, fetch(guest, game).status_code} == {404}
    assert send(ada, game, WIN_LINE[7]).status_code == 404
    assert ada.get("/api/v1/statistics/").json()["results"] == []
    call_command("verify")
    assert "yet to erase or anonymise: 1." in capsys.readouterr().out


def test_a_deleted_accounts_ranked_game_loses_only_what_its_browser_claimed(ada, bob, daily):
    with_hints(bob, enter(bob, daily), WIN_LINE[:1])
    with_hints(ada, enter(ada, daily), WIN_LINE[:7])

    delete_account(ada.user)

    assert after_each_step(StoredMove.secret_rows.exclude(think_ms=None, input="").count) == [
        8,
        6,
        3,
        1,
    ]
    assert (StoredMove.secret_rows.count(), Hint.secret_rows.count()) == (8, 8)


def test_two_workers_can_erase_one_game(ada, caplog):
    delete(ada, play(ada, start_practice(ada, seed=WIN_SEED), WIN_LINE[:7]))
    slower = erase_games()
    next(slower)

    list(erase_games())
    list(slower)

    assert not Deal.objects.exists()
    assert not caplog.records


def test_a_game_that_cannot_be_erased_holds_up_no_other(ada):
    stuck, other, sharer = (start_practice(ada) for _ in range(3))
    deal = Game.objects.get(public_id=stuck["id"]).deal
    Game.objects.filter(public_id=sharer["id"]).update(deal=deal)
    delete(ada, stuck)
    delete(ada, other)

    list(erase_games())

    assert Game.objects.deleted().get().public_id == stuck["id"]
