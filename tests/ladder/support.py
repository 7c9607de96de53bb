"""Shorthand for the ladder."""

from games.challenges.models import Challenge
from games.ladder.actions import starting
from games.results.actions import house
from games.results.actions.house import play_levels, play_next_deal
from games.results.jobs import HOUSE
from tests.support import fetch, play, resign
from tests.vectors import WIN_SEED


def deal_known_cards(monkeypatch):
    """Every one-suit ladder game gets the cards that WIN_LINE wins. The house plays them once."""
    monkeypatch.setattr(starting, "new_sealed_seed", lambda: WIN_SEED)
    monkeypatch.setattr(house, "play_levels", _known_house_games)


_played = {}


def _known_house_games(deal):
    cards = deal.secret_cards
    _played[cards] = _played.get(cards) or play_levels(deal)
    return _played[cards]


def start(api, suits=1):
    response = api.post("/api/v1/ladder/", {"suits": suits})
    assert response.status_code in (200, 201), response.content
    return response.json()


def rate_all():
    # The dailies' house games would only slow the tests down.
    HOUSE.jobs.filter(key__in=Challenge.objects.values("deal")).delete()
    while play_next_deal():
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
