"""`me/`, and the table settings that follow an account."""

import pytest
from rest_framework.test import APIClient

from tests.support import enter, error_of, export, play
from tests.vectors import WIN_LINE

SETTINGS = "/api/v1/me/settings/"


def test_me_names_the_caller_and_their_streak(ada, daily):
    assert ada.get("/api/v1/me/").json() == {"username": "ada", "bot": False, "streak": 0}
    play(ada, enter(ada, daily), WIN_LINE)
    assert ada.get("/api/v1/me/").json()["streak"] == 1


def test_a_change_leaves_other_settings_and_other_accounts_alone(ada, bob):
    usual = ada.get(SETTINGS).json()
    ada.put(SETTINGS, {"felt": "blue", "shade": False})

    answer = ada.put(SETTINGS, {"one_tap": True, "unheard_of": 1}).json()

    assert answer == usual | {"felt": "blue", "shade": False, "one_tap": True} != usual
    assert ada.get(SETTINGS).json() == answer
    assert export(ada)["settings"] == answer
    assert bob.get(SETTINGS).json() == usual


@pytest.mark.parametrize(
    "body", [{"sound": True, "felt": "pink"}, {"sound": "yes"}, {"sound": 1}, {"back": None}, [1]]
)
def test_a_bad_setting_changes_nothing(ada, body):
    usual = ada.get(SETTINGS).json()
    assert error_of(ada.put(SETTINGS, body))[0] == 400
    assert ada.get(SETTINGS).json() == usual


def test_a_guest_has_none(db):
    guest = APIClient()
    answers = [guest.get("/api/v1/me/"), guest.get(SETTINGS), guest.put(SETTINGS, {})]
    assert [answer.status_code for answer in answers] == [401] * 3
