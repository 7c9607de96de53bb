import pytest

from tests.leagues.support import join, start


@pytest.fixture
def league(ada, bob, dailies):
    """Ada's, of the one-suit dailies, with Bob in it."""
    league = start(ada)
    join(bob, league)
    return league


@pytest.fixture
def cleo(make_api):
    return make_api("cleo")
