from datetime import timedelta

from games.challenges.actions.boards import settle_due
from tests.support import enter, resign, start_practice


def test_a_practice_replay_is_its_players_alone(ada, bob, guest):
    address = f"/games/{start_practice(ada)['id']}/replay/"
    assert "Your replay" in ada.get(address).text
    assert bob.get(address).status_code == 404
    for asked in (address, "/games/nothing/replay/"):
        assert guest.get(asked).url == f"/accounts/login/?next={asked}"


def test_a_ranked_replay_opens_to_all_on_settling(ada, bob, guest, daily, clock):
    address = f"/games/{resign(ada, enter(ada, daily))['id']}/replay/"
    assert daily.deal.secret_seed not in ada.get(address).text
    assert (bob.get(address).status_code, guest.get(address).status_code) == (404, 302)
    clock.shift(timedelta(days=1))
    settle_due()
    assert "<bdi>ada</bdi>" in guest.get(address).text
    assert ["Back to the result" in each.get(address).text for each in (ada, bob)] == [True, False]


def test_a_retrys_replay_knows_its_challenge(ada, daily):
    resign(ada, enter(ada, daily))
    table = ada.post(f"/challenges/{daily.public_id}/retry/").url
    resign(ada, ada.get(f"/api/v1{table}").json())
    page = ada.get(table + "replay/").text
    assert "Sun 16 Jun, 02:00 UTC" in page
    assert f"/challenges/{daily.public_id}/" in page


def test_a_sealed_game_offers_no_record_copy_or_review(ada, bob, daily, clock):
    address = f"/games/{enter(ada, daily)['id']}/replay/"
    offers = ["Download the record", "data-play-on", "Ask the solver", "Continue as free play"]

    page = ada.get(address).text
    assert "once this game has ended" in page
    assert [offer for offer in offers if offer in page] == []
    assert ada.get(f"{address}line/").url == address

    clock.move_to(daily.settles_at)
    settle_due()
    mine, theirs = ada.get(address).text, bob.get(address).text
    assert [offer for offer in offers if offer in mine] == offers
    assert [offer for offer in offers if offer in theirs] == offers[:-1]


def test_a_winning_line_is_as_private_as_its_game(ada, bob):
    assert bob.get(f"/games/{start_practice(ada)['id']}/replay/line/").status_code == 404
