"""Shorthand for the ladder."""

from functools import cache

from games.challenges.actions.housing import house_games_on
from games.ladder.actions.housing import rate_next

from games.ladder.actions import housing, starting
from games.play.models import Deal
from tests.support import fetch, play, resign
from tests.vectors import WIN_SEED


def deal_known_cards(monkeypatch):
    """Every one-suit ladder game gets the cards that WIN_LINE wins. The house plays them once."""
    monkeypatch.setattr(starting, "new_sealed_seed", lambda: WIN_SEED)
    monkeypatch.setattr(housing, "house_games_on", lambda deal: _house_games(deal.suits))


@cache
def _house_games(suits):
    return house_games_on(Deal.objects.filter(suits=suits, secret_seed=WIN_SEED).first())


def start(api, suits=1):
    response = api.post("/api/v1/ladder/", {"suits": suits})
    assert response.status_code in (200, 201), response.content
    return response.json()


def rate_all():
    while rate_next():
        pass


def climb(api, actions=(), suits=1):
    """Play a game to its end, and have it rated."""
    game = resign(api, play(api, start(api, suits), actions))
    rate_all()
    return game


def result_of(api, game):
    return fetch(api, game, "ladder/").json()


def ladder(api, **query):
    return api.get("/api/v1/ladder/", query).json()
