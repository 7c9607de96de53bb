"""No page is compressed that holds both a secret and text that a stranger can choose."""

import gzip

from games.leagues.actions.membership import start_league
from tests.support import enter

GZIP = {"headers": {"Accept-Encoding": "gzip"}}


def test_a_visitors_pages_are_compressed_and_a_members_are_not(guest, ada, dailies):
    league = start_league(ada.user, "Ours", [1], "week")

    assert guest.get("/", **GZIP)["Content-Encoding"] == "gzip"
    for address in ("/", f"/leagues/{league.public_id}/", "/accounts/data/", "/api/v1/leagues/"):
        answer = ada.get(address, **GZIP)
        assert (answer.status_code, answer.get("Content-Encoding")) == (200, None)


def test_the_table_is_compressed_and_repeats_nothing_from_its_address(ada, daily):
    answer = ada.get(f"/games/{enter(ada, daily)['id']}/?guess=needle", **GZIP)

    page = gzip.decompress(answer.content).decode()
    assert daily.public_id in page
    assert "needle" not in page
