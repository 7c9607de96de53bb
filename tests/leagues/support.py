"""Shorthand for leagues."""

from datetime import UTC, datetime

from games.challenges.actions.boards import settle_due
from games.leagues.actions.seasons import sum_seasons

# The clock starts on Saturday 15 June 2030.
LAST_WEEK = "2030-06-10"
MONDAY_MORNING = datetime(2030, 6, 17, 9, tzinfo=UTC)
# It turns a card, which is worth a point.
ONE_CARD = ["d1c"]


def start(api, **terms):
    response = api.post("/api/v1/leagues/", {"name": "Lunch break", "suits": [1], **terms})
    assert response.status_code == 201, response.content
    return response.json()


def join(api, league):
    return api.post("/api/v1/leagues/join/", {"invite": league["invite"]})


def at(league, part=""):
    return f"/api/v1/leagues/{league['id']}/{part}"


def table(api, league, **query):
    return api.get(at(league, "table/"), query).json()


def points(api, league, **query):
    return [(row["username"], row["points"]) for row in table(api, league, **query)["entries"]]


def end_the_week(clock):
    clock.move_to(MONDAY_MORNING)
    settle_due()
    sum_seasons()
