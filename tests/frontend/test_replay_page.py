from datetime import timedelta

from games.challenges.actions import settle_due
from tests.support import enter, resign, start_practice


def test_a_practice_replay_is_its_players_alone(ada, bob, guest):
    address = f"/games/{start_practice(ada)['id']}/replay/"
    assert "Your replay" in ada.get(address).text
    assert bob.get(address).status_code == 404
    for asked in (address, "/games/nothing/replay/"):
        assert guest.get(asked).url == f"/accounts/login/?next={asked}"


def test_a_ranked_replay_opens_to_all_on_settling(ada, bob, guest, daily, clock):
    address = f"/games/{resign(ada, enter(ada, daily))['id']}/replay/"
    assert daily.deal.seed not in ada.get(address).text
    assert (bob.get(address).status_code, guest.get(address).status_code) == (404, 302)
    clock.shift(timedelta(days=1))
    settle_due()
    assert "<bdi>ada</bdi>" in guest.get(address).text
