import pytest

from tests.browser.table.driver import LAPTOP, Table
from tests.support import enter, fetch, play, resign, start_practice
from tests.vectors import WIN_SEED


@pytest.fixture
def sit(site, new_page, ada):
    """Opens one of Ada's games after `actions`. Other options go to the browser."""

    def open_table(game, actions=(), **options):
        page = new_page(ada.user, **{**LAPTOP, **options})
        return Table.open(page, play(ada, game, actions))

    return open_table


@pytest.fixture
def practice(site, ada):
    """A practice game that WIN_LINE wins."""
    return start_practice(ada, seed=WIN_SEED)


@pytest.fixture
def ranked(site, ada, daily):
    """The same deal as a daily."""
    return enter(ada, daily)


@pytest.fixture
def retry(ada, daily, ranked):
    """Free play on the same deal, which is still sealed."""
    resign(ada, ranked)
    return ada.post(f"/api/v1/challenges/{daily.public_id}/retry/").json()


@pytest.fixture
def log(ada):
    """The actions that the server has stored for a game."""
    return lambda game: [move["action"] for move in fetch(ada, game, "moves/").json()["results"]]
