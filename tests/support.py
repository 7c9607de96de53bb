"""Shorthand for playing through the API."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

PASSWORD = "a long enough phrase"


def start_practice(api, **deal):
    response = api.post("/api/v1/games/", {"suits": 1, **deal})
    assert response.status_code == 201, response.content
    return response.json()


def enter(api, challenge):
    response = api.post(f"/api/v1/challenges/{challenge.public_id}/play/")
    assert response.status_code in (200, 201), response.content
    return response.json()


def send(api, game, action, **fields):
    body = {"seq": game["seq"], "action": action, **fields}
    return api.post(f"/api/v1/games/{game['id']}/moves/", body)


def play(api, game, actions):
    for action in actions:
        response = send(api, game, action)
        assert response.status_code == 200, response.content
        game = response.json()
    return game


def resign(api, game):
    response = api.post(f"/api/v1/games/{game['id']}/resign/")
    assert response.status_code == 200, response.content
    return response.json()


def fetch(api, game, part=""):
    return api.get(f"/api/v1/games/{game['id']}/{part}")


def leaderboard(api, challenge, **query):
    return api.get(f"/api/v1/challenges/{challenge.public_id}/leaderboard/", query).json()


def session_cookie(api):
    """As a `Cookie` header."""
    name = settings.SESSION_COOKIE_NAME
    return f"{name}={api.cookies[name].value}"


def csrf_cookie(http):
    """The one that an httpx client has been given. Each site has its own name for it."""
    return next(value for name, value in http.cookies.items() if name.startswith("csrftoken"))


def error_of(response):
    """The status and code of an API error, which must also explain itself."""
    body = response.json()
    assert body["detail"]
    return response.status_code, body["code"]


def at_once(call, arguments):
    barrier = threading.Barrier(len(arguments))

    def run(argument):
        barrier.wait()
        return call(argument)

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))


def export(api):
    return json.loads(api.get("/api/v1/me/export/").getvalue())
